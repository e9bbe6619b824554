/* SPDX-License-Identifier: MIT */
/* Conversion to sRGB by an embedded ICC profile. One that cannot be used is only warned of. */
#ifndef LOADERS_PROFILE_H
#define LOADERS_PROFILE_H

#include "loaders/load.h"

enum color_model {
	MODEL_RGB,
	MODEL_GRAY,
	MODEL_CMYK
};

/* Sets `load->profile`, unless it is not wanted or changes nothing. NULL data is a broken one. */
void profile_use(struct load *load, const void *data, size_t size, enum color_model model);

/* The same, for one that lies in the file in `count` pieces. The file keeps its position. */
void profile_read(struct load *load, const struct extent *pieces, int count,
		  enum color_model model);

/* All of these accept a NULL profile. */
void profile_destroy(struct profile *profile);

/* Converts the finished picture, unless the profile is for inks. */
void profile_convert(const struct profile *profile, struct scanout_canvas *canvas);

/* From C, M, Y and K bytes, in which 255 is no ink, to pixels. False if there is no profile. */
bool profile_convert_inks(const struct profile *profile, uint32_t *row, int count);

#endif
