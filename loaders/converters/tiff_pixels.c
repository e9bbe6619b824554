// SPDX-License-Identifier: MIT
/* Unpacks TIFF samples to 16-bit levels, and converts each photometric interpretation to RGB. */
#include "loaders/converters/tiff_pixels.h"

#include <math.h>
#include <string.h>

#include "base/util.h"
#include "loaders/converters/converter.h"

#define FULL 65535U
#define RUN  256

static bool is_lab(const struct samples *samples)
{
	return samples->photometric == PHOTOMETRIC_CIELAB ||
	       samples->photometric == PHOTOMETRIC_ICCLAB;
}

static int count_colors(TIFF *tiff, const struct samples *samples, int extras)
{
	uint16_t inks = INKSET_CMYK;

	switch (samples->photometric) {
	case PHOTOMETRIC_MINISWHITE:
	case PHOTOMETRIC_MINISBLACK:
	case PHOTOMETRIC_PALETTE:
	case PHOTOMETRIC_MASK:
	case PHOTOMETRIC_LOGL:
		return 1;
	case PHOTOMETRIC_RGB:
	case PHOTOMETRIC_YCBCR:
	case PHOTOMETRIC_LOGLUV:
		return 3;
	case PHOTOMETRIC_CIELAB:
	case PHOTOMETRIC_ICCLAB:
		return samples->count - extras < 3 ? 1 : 3;
	case PHOTOMETRIC_SEPARATED:
		TIFFGetField(tiff, TIFFTAG_INKSET, &inks);
		if (inks != INKSET_CMYK || samples->count - extras < 4)
			give_up(SCANOUT_ERROR_UNSUPPORTED, "inks other than CMYK");
		return 4;
	default:
		give_up(SCANOUT_ERROR_UNSUPPORTED, "a rare colour space");
	}
}

static void check_format(const struct samples *samples)
{
	unsigned bits = samples->bits;

	if (samples->format > SAMPLEFORMAT_VOID)
		give_up(SCANOUT_ERROR_UNSUPPORTED, "complex numbers");
	if (samples->format == SAMPLEFORMAT_IEEEFP
		    ? bits != 16 && bits != 24 && bits != 32 && bits != 64
		    : !bits || (bits > 32 && bits != 64))
		give_up(SCANOUT_ERROR_UNSUPPORTED, "a rare depth");
	if (is_lab(samples) && (samples->format == SAMPLEFORMAT_IEEEFP || bits < 8))
		give_up(SCANOUT_ERROR_UNSUPPORTED, "Lab of a rare depth");
	if (samples->photometric == PHOTOMETRIC_PALETTE && bits > 16)
		give_up(SCANOUT_ERROR_UNSUPPORTED, "a palette of over 16 bits");
}

static void read_palette(TIFF *tiff, struct samples *samples)
{
	uint16_t **palette = samples->palette;
	unsigned all = 0;

	if (!TIFFGetField(tiff, TIFFTAG_COLORMAP, &palette[0], &palette[1], &palette[2]))
		give_up(SCANOUT_ERROR_CORRUPT, "it has no palette");
	for (size_t i = 0; i < (size_t)1 << samples->bits; i++)
		all |= palette[0][i] | palette[1][i] | palette[2][i];
	samples->palette_is_narrow = all < 256;
}

/*
 * libtiff puts samples of whole bytes in the machine's order. It does so to integers of 24 bits
 * too, though like all odd depths they start at the top bit in either order of file.
 */
static bool has_low_byte_first(TIFF *tiff, const struct samples *samples)
{
	if (samples->bits == 24 && samples->format != SAMPLEFORMAT_IEEEFP)
		return TIFFIsByteSwapped(tiff);
	return samples->bits % 8 == 0 && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__;
}

struct samples samples_describe(TIFF *tiff, bool lacks_extras_tag)
{
	struct samples samples = { 0 };
	uint16_t extras = 0, *kinds = NULL, planes = 0;
	float *white;

	TIFFGetFieldDefaulted(tiff, TIFFTAG_SAMPLESPERPIXEL, &samples.count);
	TIFFGetFieldDefaulted(tiff, TIFFTAG_BITSPERSAMPLE, &samples.bits);
	TIFFGetFieldDefaulted(tiff, TIFFTAG_SAMPLEFORMAT, &samples.format);
	TIFFGetField(tiff, TIFFTAG_PLANARCONFIG, &planes);
	TIFFGetField(tiff, TIFFTAG_EXTRASAMPLES, &extras, &kinds);
	if (!TIFFGetField(tiff, TIFFTAG_PHOTOMETRIC, &samples.photometric))
		samples.photometric = samples.count - extras >= 3 ? PHOTOMETRIC_RGB
				      : samples.bits == 1	  ? PHOTOMETRIC_MINISWHITE
								  : PHOTOMETRIC_MINISBLACK;
	samples.is_planar = planes == PLANARCONFIG_SEPARATE;
	samples.colors = count_colors(tiff, &samples, extras);
	if (samples.count < samples.colors)
		give_up(SCANOUT_ERROR_CORRUPT, "it has too few samples for its colours");
	check_format(&samples);
	samples.has_low_byte_first = has_low_byte_first(tiff, &samples);
	for (int i = extras - 1; i >= 0 && samples.count - extras + i >= samples.colors; i--)
		if (kinds[i] != EXTRASAMPLE_UNSPECIFIED) {
			samples.alpha = samples.count - extras + i;
			samples.is_associated = kinds[i] == EXTRASAMPLE_ASSOCALPHA;
		}
	/* OpenCV, among others, writes alpha without the tag. */
	if (lacks_extras_tag && samples.count == samples.colors + 1 && !samples.alpha)
		samples.alpha = samples.colors;
	if (samples.photometric == PHOTOMETRIC_PALETTE)
		read_palette(tiff, &samples);
	else if (samples.colors == 1 && !is_lab(&samples))
		samples.model = MODEL_GRAY;
	else if (samples.colors == 4 && !samples.alpha)
		samples.model = MODEL_CMYK;
	samples.is_d65 = TIFFGetField(tiff, TIFFTAG_WHITEPOINT, &white) && white[0] < 0.33F;
	return samples;
}

static uint64_t bits_at(const struct samples *samples, const uint8_t *row, size_t index)
{
	unsigned bits = samples->bits;
	uint64_t first = (uint64_t)index * bits, end = first + bits, value = 0;

	if (samples->has_low_byte_first) {
		for (uint64_t i = end / 8; i-- > first / 8;)
			value = value << 8 | row[i];
		return value;
	}
	for (uint64_t i = first / 8; i < (end + 7) / 8; i++)
		value = value << 8 | row[i];
	return value >> (-end % 8) & UINT64_MAX >> (64 - bits);
}

static double float_of(uint64_t value, unsigned bits)
{
	unsigned exponent_bits = bits == 16 ? 5 : bits == 24 ? 7 : bits == 32 ? 8 : 11;
	unsigned fraction_bits = bits - 1 - exponent_bits, most = (1U << exponent_bits) - 1;
	unsigned exponent = (unsigned)(value >> fraction_bits) & most;
	uint64_t one = (uint64_t)1 << fraction_bits, fraction = value & (one - 1);
	double size;

	/* Maps mark a place that has no data with a NaN. */
	if (exponent == most && fraction)
		return 0;
	size = ldexp((double)(exponent ? one + fraction : 2 * fraction),
		     (int)exponent - (int)(most / 2) - (int)fraction_bits);
	return value >> (bits - 1) ? -size : size;
}

/* A level runs from 0 to FULL over all that an integer can hold, and over 0 to 1 of a float. */
static uint16_t level_of(struct samples *samples, uint64_t value)
{
	unsigned bits = samples->bits;

	if (samples->format == SAMPLEFORMAT_IEEEFP) {
		double number = float_of(value, bits);

		samples->has_clipped |= number < -0.1 || number > 1.1;
		return (uint16_t)lrint(CLAMP(number, 0, 1) * FULL);
	}
	if (samples->format == SAMPLEFORMAT_INT && !is_lab(samples))
		value ^= (uint64_t)1 << (bits - 1);
	if (bits >= 16)
		return (uint16_t)(value >> (bits - 16));
	return (uint16_t)((uint32_t)value * FULL / ((1U << bits) - 1));
}

/* A palette's indices are left as they are. */
static void read_levels(struct samples *samples, const uint8_t *row, int channel, size_t x,
			size_t width, uint16_t levels[][MAX_CHANNELS])
{
	size_t step = samples->is_planar ? 1 : samples->count;
	size_t at = x * step + (samples->is_planar ? 0 : (size_t)samples_index(samples, channel));
	bool is_plain = samples->format == SAMPLEFORMAT_UINT;

	if (samples->photometric == PHOTOMETRIC_PALETTE && !channel)
		for (size_t i = 0; i < width; i++, at += step)
			levels[i][channel] = (uint16_t)bits_at(samples, row, at);
	else if (is_plain && samples->bits == 1)
		for (size_t i = 0; i < width; i++, at += step)
			levels[i][channel] = row[at / 8] << at % 8 & 0x80 ? FULL : 0;
	else if (is_plain && samples->bits == 8)
		for (size_t i = 0; i < width; i++, at += step)
			levels[i][channel] = (uint16_t)(row[at] * 257);
	else if (is_plain && samples->bits == 16)
		for (size_t i = 0; i < width; i++, at += step)
			memcpy(&levels[i][channel], row + 2 * at, 2);
	else
		for (size_t i = 0; i < width; i++, at += step)
			levels[i][channel] = level_of(samples, bits_at(samples, row, at));
}

static uint32_t byte_of(uint32_t level)
{
	return (level + 128) / 257;
}

static uint32_t rgb_of(uint32_t red, uint32_t green, uint32_t blue)
{
	return byte_of(red) << 16 | byte_of(green) << 8 | byte_of(blue);
}

static float lab_axis(const struct samples *samples, uint16_t level)
{
	bool is_signed = samples->photometric == PHOTOMETRIC_CIELAB;

	if (samples->colors == 1)
		return 0;
	if (samples->bits == 8)
		level &= 0xff00;
	return (float)(is_signed ? level ^ 0x8000 : level) / 256 - 128;
}

static uint32_t rgb_of_lab(const struct samples *samples, const uint16_t *levels)
{
	/* From XYZ as shares of white, D50 (by Bradford's transform) or D65, to linear sRGB. */
	static const float matrices[2][3][3] = {
		{ { 3.02173F, -1.61687F, -0.40486F },
		  { -0.94375F, 1.91614F, 0.02761F },
		  { 0.06937F, -0.22899F, 1.15962F } },
		{ { 3.07996F, -1.53714F, -0.54282F },
		  { -0.92126F, 1.87601F, 0.04525F },
		  { 0.05289F, -0.20403F, 1.15114F } },
	};
	bool has_headroom = samples->photometric == PHOTOMETRIC_ICCLAB && samples->bits > 8;
	float y = ((float)levels[0] * 100 / (has_headroom ? 65280.0F : 65535.0F) + 16) / 116;
	float xyz[] = { y + lab_axis(samples, levels[1]) / 500, y,
			y - lab_axis(samples, levels[2]) / 200 };
	uint32_t pixel = 0;

	for (int i = 0; i < 3; i++)
		xyz[i] = xyz[i] > 6.0F / 29 ? xyz[i] * xyz[i] * xyz[i]
					    : (xyz[i] - 4.0F / 29) * 108 / 841;
	for (int i = 0; i < 3; i++) {
		const float *row = matrices[samples->is_d65][i];
		float light = CLAMP(row[0] * xyz[0] + row[1] * xyz[1] + row[2] * xyz[2], 0, 1);
		float signal = light > 0.0031308F ? 1.055F * powf(light, 1 / 2.4F) - 0.055F
						  : 12.92F * light;

		pixel = pixel << 8 | (uint32_t)lrintf(signal * 255);
	}
	return pixel;
}

static uint32_t color_of(const struct samples *samples, const uint16_t *levels)
{
	uint32_t scale = samples->palette_is_narrow ? 257 : 1;

	switch (samples->photometric) {
	case PHOTOMETRIC_MINISWHITE:
		return byte_of(FULL - levels[0]) * 0x010101;
	case PHOTOMETRIC_PALETTE:
		return rgb_of(samples->palette[0][*levels] * scale,
			      samples->palette[1][*levels] * scale,
			      samples->palette[2][*levels] * scale);
	case PHOTOMETRIC_SEPARATED:
		return rgb_of((FULL - levels[0]) * (FULL - levels[3]) / FULL,
			      (FULL - levels[1]) * (FULL - levels[3]) / FULL,
			      (FULL - levels[2]) * (FULL - levels[3]) / FULL);
	case PHOTOMETRIC_CIELAB:
	case PHOTOMETRIC_ICCLAB:
		return rgb_of_lab(samples, levels);
	default:
		return samples->colors == 1 ? byte_of(levels[0]) * 0x010101
					    : rgb_of(levels[0], levels[1], levels[2]);
	}
}

static uint32_t pixel_of(const struct samples *samples, uint16_t *levels)
{
	uint32_t alpha = samples->alpha ? levels[samples->colors] : FULL, pixel;

	if (samples->model == MODEL_CMYK) {
		uint8_t paper[4];

		for (int i = 0; i < 4; i++)
			paper[i] = (uint8_t)byte_of(FULL - levels[i]);
		memcpy(&pixel, paper, sizeof(pixel));
		return pixel;
	}
	if (samples->is_associated && alpha && samples->photometric != PHOTOMETRIC_PALETTE &&
	    !is_lab(samples))
		for (int i = 0; i < samples->colors; i++)
			levels[i] = (uint16_t)MIN((levels[i] * FULL + alpha / 2) / alpha, FULL);
	return byte_of(alpha) << 24 | color_of(samples, levels);
}

/* The common case, which skips the conversion to levels. */
static bool is_plain_rgb(const struct samples *samples)
{
	return samples->colors == 3 && !is_lab(samples) && !samples->alpha && !samples->is_planar &&
	       samples->bits == 8 && samples->format == SAMPLEFORMAT_UINT;
}

void samples_to_pixels(struct samples *samples, const uint8_t *const rows[MAX_CHANNELS],
		       uint32_t *pixels, size_t width)
{
	uint16_t levels[RUN][MAX_CHANNELS] = { 0 };

	if (is_plain_rgb(samples)) {
		const uint8_t *rgb = rows[0];

		for (size_t x = 0; x < width; x++, rgb += samples->count)
			pixels[x] = 0xff000000 | (uint32_t)(rgb[0] << 16 | rgb[1] << 8 | rgb[2]);
		return;
	}
	for (size_t x = 0; x < width; x += RUN) {
		size_t count = MIN(width - x, RUN);

		for (int channel = 0; channel < samples->colors + !!samples->alpha; channel++)
			read_levels(samples, rows[channel], channel, x, count, levels);
		for (size_t i = 0; i < count; i++)
			pixels[x + i] = pixel_of(samples, levels[i]);
	}
}
