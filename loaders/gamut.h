/* SPDX-License-Identifier: MIT */
/* A matrix takes light from one set of primaries to sRGB's. */
#ifndef LOADERS_GAMUT_H
#define LOADERS_GAMUT_H

#include "loaders/coding.h"

struct color_matrix {
	double at[3][3];
};

/* Maps white to white. Fails for a degenerate gamut, such as a line. */
bool gamut_to_srgb(const struct gamut *gamut, struct color_matrix *result);

/* Files round sRGB's numbers in many ways, and some adapt them to another white. */
bool gamut_is_srgb(const struct gamut *gamut);

#endif
