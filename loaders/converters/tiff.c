// SPDX-License-Identifier: MIT
/* This reads the first page of a TIFF with libtiff, a strip or a row of tiles at a time. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include <tiffio.h>

#include "base/util.h"
#include "loaders/converters/converter.h"
#include "loaders/converters/sandbox.h"
#include "loaders/profile.h"
#include "raster/pixel.h"

static char last_error[1024];

static PRINTF_LIKE(2, 0) void keep_error(const char *module, const char *format, va_list arguments)
{
	(void)module;
	vsnprintf(last_error, sizeof(last_error), format, arguments);
}

static uint8_t sample_at(const TIFFRGBAImage *image, const unsigned char *samples, size_t index)
{
	const uint16_t *wide = (const void *)samples;

	return image->bitspersample == 8 ? samples[index] : (uint8_t)((wide[index] + 128) / 257);
}

static uint32_t color_of(const TIFFRGBAImage *image, const unsigned char *samples, size_t first)
{
	size_t step = image->photometric != PHOTOMETRIC_MINISBLACK;
	union {
		uint8_t inks[4];
		uint32_t pixel;
	} out = { .pixel = 255 };

	if (image->photometric == PHOTOMETRIC_SEPARATED) {
		for (size_t i = 0; i < 4; i++)
			out.inks[i] = (uint8_t)~sample_at(image, samples, first + i);
		return out.pixel;
	}
	if (image->alpha)
		out.pixel = sample_at(image, samples, first + 2 * step + 1);
	for (size_t i = 0; i < 3; i++)
		out.pixel = out.pixel << 8 | sample_at(image, samples, first + i * step);
	return image->alpha == EXTRASAMPLE_ASSOCALPHA ? pixel_unpremultiplied(out.pixel)
						      : out.pixel;
}

/* libtiff's own would lose the inks that a profile needs, the alpha of grays, and faint colours. */
static void put_samples(TIFFRGBAImage *image, uint32_t *out, uint32_t x, uint32_t y, uint32_t width,
			uint32_t height, int32_t skipped_in, int32_t skipped_out,
			unsigned char *samples)
{
	(void)x, (void)y;
	for (size_t row = 0; row < height; row++, out += (ptrdiff_t)width + skipped_out)
		for (size_t i = 0; i < width; i++)
			out[i] = color_of(image, samples,
					  (row * (size_t)((ptrdiff_t)width + skipped_in) + i) *
						  image->samplesperpixel);
}

static bool has_plain_samples(const TIFFRGBAImage *image)
{
	int colors = image->photometric == PHOTOMETRIC_MINISBLACK  ? 1
		     : image->photometric == PHOTOMETRIC_RGB	   ? 3
		     : image->photometric == PHOTOMETRIC_SEPARATED ? 4
								   : 0;

	return colors && image->isContig && image->samplesperpixel >= colors + !!image->alpha &&
	       (image->bitspersample == 8 || image->bitspersample == 16);
}

/* libtiff has filled in all but its routine when it refuses samples that only we can read. */
static void begin(TIFFRGBAImage *image, TIFF *tiff)
{
	uint32_t kind = 0;

	TIFFGetField(tiff, TIFFTAG_SUBFILETYPE, &kind);
	if (kind & FILETYPE_REDUCEDIMAGE)
		give_up(SCANOUT_ERROR_UNSUPPORTED, "a camera's raw file");
	if (!TIFFRGBAImageOK(tiff, last_error) ||
	    (!TIFFRGBAImageBegin(image, tiff, true, last_error) &&
	     !(image->get && has_plain_samples(image))))
		give_up(SCANOUT_ERROR_UNSUPPORTED, last_error);
	if (has_plain_samples(image))
		image->put.contig = put_samples;
	image->req_orientation = image->orientation;
}

/* A fax in its usual mode has half as many rows to the inch as columns. */
static uint32_t count_repeats(TIFF *tiff)
{
	float across = 0, down = 0;

	TIFFGetField(tiff, TIFFTAG_XRESOLUTION, &across);
	TIFFGetField(tiff, TIFFTAG_YRESOLUTION, &down);
	return across > 1.9F * down && across < 2.2F * down ? 2 : 1;
}

static uint32_t from_libtiff(uint32_t pixel)
{
	return pixel_unpremultiplied(TIFFGetA(pixel) << 24 | TIFFGetR(pixel) << 16 |
				     TIFFGetG(pixel) << 8 | TIFFGetB(pixel));
}

static void send_rows(TIFFRGBAImage *image, uint32_t repeats)
{
	uint32_t rows = image->height, *band;
	size_t width = image->width;

	TIFFGetField(image->tif,
		     TIFFIsTiled(image->tif) ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, &rows);
	rows = CLAMP(rows, 1, image->height);
	band = allocate(width * rows, sizeof(*band));
	for (uint32_t top = 0; top < image->height; top += rows) {
		rows = MIN(rows, image->height - top);
		image->row_offset = (int)top;
		if (!TIFFRGBAImageGet(image, band, image->width, rows))
			give_up(SCANOUT_ERROR_CORRUPT, last_error);
		for (size_t i = 0; !has_plain_samples(image) && i < width * rows; i++)
			band[i] = from_libtiff(band[i]);
		for (size_t y = 0; y < (size_t)rows * repeats; y++)
			send_row(band + y / repeats * width, width);
	}
	free(band);
}

void convert(void)
{
	struct wire_facts facts = { .has_own_exif = true };
	TIFFRGBAImage image = { 0 };
	void *profile = NULL;
	TIFF *tiff;

	sandbox_enter();
	TIFFSetErrorHandler(keep_error);
	TIFFSetWarningHandler(NULL);
	tiff = TIFFFdOpen(STDIN_FILENO, "", "rm");
	if (!tiff)
		give_up(SCANOUT_ERROR_CORRUPT, last_error);
	begin(&image, tiff);
	facts.width = image.width;
	facts.height = image.height * count_repeats(tiff);
	facts.orientation = image.orientation;
	if (image.photometric == PHOTOMETRIC_SEPARATED && has_plain_samples(&image))
		facts.model = MODEL_CMYK;
	else if (image.photometric <= PHOTOMETRIC_MINISBLACK)
		facts.model = MODEL_GRAY;
	facts.has_alpha = image.alpha && facts.model != MODEL_CMYK;
	TIFFGetField(tiff, TIFFTAG_ICCPROFILE, &facts.profile_size, &profile);
	send_facts(facts, NULL, profile);
	send_rows(&image, count_repeats(tiff));
}
