/* SPDX-License-Identifier: MIT */
/* A PNG has four ways to describe its colours, and may use them all. */
#ifndef LOADERS_PNG_COLORS_H
#define LOADERS_PNG_COLORS_H

#include "loaders/load.h"
#include "loaders/png_chunks.h"

struct png_colors {
	bool is_gray, has_coding, has_profile, is_srgb;
	struct color_coding coding;
	struct calibration calibration;
	double content_nits, screen_nits;
};

/* Call for each chunk before the pixels, starting with a zeroed `colors`. */
void png_colors_note(struct png_colors *colors, FILE *file, const struct png_chunk *chunk);

/* Gives the load the description of the highest rank. Returns true if that is iCCP. */
bool png_colors_choose(const struct png_colors *colors, struct load *load);

#endif
