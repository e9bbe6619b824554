/* SPDX-License-Identifier: MIT */
/* Turns a TIFF's samples, of any depth and meaning, into pixels. */
#ifndef LOADERS_CONVERTERS_TIFF_PIXELS_H
#define LOADERS_CONVERTERS_TIFF_PIXELS_H

#include <tiffio.h>

#include "loaders/profile.h"

/* Four inks and alpha. */
#define MAX_CHANNELS 5

struct samples {
	uint16_t photometric, format, bits;
	uint16_t count; /* Samples per pixel, including extra ones. */
	bool is_planar, has_low_byte_first;
	int colors;
	int alpha; /* Index of the alpha sample, or 0 for none. */
	bool is_associated;
	bool is_d65; /* Lab's white is otherwise D50. */
	enum color_model model;
	uint16_t *palette[3];
	bool palette_is_narrow; /* Entries go to 255, as some old programs wrote them. */
	bool has_clipped;	/* A float was well outside 0 to 1. */
};

/*
 * Exits with an error for an unsupported layout. `lacks_extras_tag` says that the file has more
 * samples than colours, and no ExtraSamples tag.
 */
struct samples samples_describe(TIFF *tiff, bool lacks_extras_tag);

/* Returns the sample index of a channel. The colours come first, then alpha. */
static inline int samples_index(const struct samples *samples, int channel)
{
	return channel < samples->colors ? channel : samples->alpha;
}

/* Each channel has a row of its own plane, or the one row that has them all. */
void samples_to_pixels(struct samples *samples, const uint8_t *const rows[MAX_CHANNELS],
		       uint32_t *pixels, size_t width);

#endif
