/* SPDX-License-Identifier: MIT */
/* A coding names a picture's colours by the numbers of ITU-T H.273, as cICP and HEIF's nclx do. */
#ifndef LOADERS_CODING_H
#define LOADERS_CODING_H

#include <stdbool.h>

/* H.273 has no number for this, and none over 255. */
#define CODE_ADOBE_RGB 256

/* All zero is sRGB. */
struct color_coding {
	int primaries, transfer;
	bool is_narrow; /* Black is 16 and white 235. */
};

bool coding_is_srgb(struct color_coding coding);

/* The context and the result are lcms's. It is NULL for numbers that are not known. */
void *coding_describe(struct color_coding coding, void *context);

#endif
