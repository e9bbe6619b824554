/* SPDX-License-Identifier: MIT */
/*
 * A file with no profile can name its colours by a coding, which is the numbers of ITU-T H.273, as
 * cICP and HEIF's nclx have them. Or it can give a calibration, as gAMA and cHRM do.
 */
#ifndef LOADERS_CODING_H
#define LOADERS_CODING_H

#include <stdbool.h>

#define CODE_UNSPECIFIED 2
#define TRANSFER_PQ	 16
#define TRANSFER_HLG	 18
/* H.273 has no number for Adobe RGB, and none over 255. */
#define CODE_ADOBE_RGB 256

/* All zero is sRGB. */
struct color_coding {
	int primaries, transfer;
	bool is_narrow; /* Black is 16 and white 235. */
};

struct chromaticity {
	double x, y;
};

struct gamut {
	struct chromaticity white, primaries[3];
};

/* A member that is 0 defers to the coding. */
struct calibration {
	struct gamut gamut;
	double gammas[3]; /* Exponents from signal to light, for red, green and blue. */
	double peak_nits; /* No pixel of a PQ picture is brighter. */
};

bool coding_is_srgb(struct color_coding coding);
bool coding_is_hdr(struct color_coding coding);
bool coding_is_known(struct color_coding coding);

/* The two below need a coding that is known. */
struct gamut coding_gamut(struct color_coding coding);

/* Linearises a signal of 0 to 1. White is 1, except for HLG, which yields scene light. */
double coding_light(struct color_coding coding, double signal);

#endif
