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
	uint16_t count; /* A pixel has this many, spare ones too. */
	bool is_planar, has_low_byte_first;
	int colors;
	int alpha; /* The index of its sample, or 0 for none. */
	bool is_associated;
	bool is_d65; /* Lab's white is otherwise D50. */
	enum color_model model;
	uint16_t *palette[3];
	bool palette_is_narrow; /* Its values go to 255, as some old programs wrote them. */
	bool has_clipped;	/* A float was well outside 0 to 1. */
};

/*
 * This gives up on a kind that has no colours to show. `extras_untold` says that the file has more
 * samples than colours, and no ExtraSamples tag.
 */
struct samples samples_describe(TIFF *tiff, bool extras_untold);

/* A channel is a colour, or alpha after them. The result is its sample's index. */
static inline int samples_index(const struct samples *samples, int channel)
{
	return channel < samples->colors ? channel : samples->alpha;
}

/* Each channel has a row of its own plane, or the one row that has them all. */
void samples_to_pixels(struct samples *samples, const uint8_t *const rows[MAX_CHANNELS],
		       uint32_t *pixels, size_t width);

#endif
