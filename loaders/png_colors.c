// SPDX-License-Identifier: MIT
/* Reads a PNG's colour chunks, and ranks them: cICP, iCCP, sRGB, then gAMA and cHRM. */
#include "loaders/png_colors.h"

/* gAMA and cHRM are in units of 1/FRACTION, and light levels in units of 1/NIT cd/m². */
#define FRACTION 1e5
#define NIT	 1e4

#define HAS_COLOR 2

static struct chromaticity chromaticity_at(const uint8_t *data)
{
	return (struct chromaticity){ (int32_t)be32(data) / FRACTION,
				      (int32_t)be32(data + 4) / FRACTION };
}

void png_colors_note(struct png_colors *colors, FILE *file, const struct png_chunk *chunk)
{
	struct calibration *calibration = &colors->calibration;
	uint8_t data[32];

	colors->has_profile |= chunk_is(chunk, "iCCP");
	colors->is_srgb |= chunk_is(chunk, "sRGB");
	if (chunk_is(chunk, "IHDR") && chunk_read(file, chunk, data, IHDR_SIZE)) {
		colors->is_gray = !(data[9] & HAS_COLOR);
	} else if (chunk_is(chunk, "cICP") && chunk_read(file, chunk, data, 4)) {
		colors->coding = (struct color_coding){ data[0], data[1], !data[3] };
		colors->has_coding =
			data[0] != CODE_UNSPECIFIED || data[1] != CODE_UNSPECIFIED || !data[3];
	} else if (chunk_is(chunk, "gAMA") && chunk_read(file, chunk, data, 4) && be32(data)) {
		for (int i = 0; i < 3; i++)
			calibration->gammas[i] = FRACTION / be32(data);
	} else if (chunk_is(chunk, "cHRM") && chunk_read(file, chunk, data, 32) &&
		   !colors->is_gray) {
		calibration->gamut = (struct gamut){
			chromaticity_at(data),
			{ chromaticity_at(data + 8), chromaticity_at(data + 16),
			  chromaticity_at(data + 24) },
		};
	} else if (chunk_is(chunk, "cLLI") && chunk_read(file, chunk, data, 8)) {
		colors->content_nits = be32(data) / NIT;
	} else if (chunk_is(chunk, "mDCV") && chunk_read(file, chunk, data, 24)) {
		colors->screen_nits = be32(data + 16) / NIT;
	}
}

/* EXIF's Adobe RGB comes before sRGB and gAMA, which programs add without looking. */
bool png_colors_choose(const struct png_colors *colors, struct load *load)
{
	bool uses_coding =
		colors->has_coding && (coding_is_known(colors->coding) || !colors->has_profile);

	if (uses_coding)
		load->coding = colors->coding;
	else if (!colors->has_profile && !colors->is_srgb && coding_is_srgb(load->coding))
		load->calibration = colors->calibration;
	load->calibration.peak_nits =
		colors->content_nits > 0 ? colors->content_nits : colors->screen_nits;
	return colors->has_profile && !uses_coding;
}
