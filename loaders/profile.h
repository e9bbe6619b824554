/* SPDX-License-Identifier: MIT */
/* A profile converts a picture's colours to sRGB. */
#ifndef LOADERS_PROFILE_H
#define LOADERS_PROFILE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "loaders/coding.h"

enum color_model {
	MODEL_RGB,
	MODEL_GRAY,
	MODEL_CMYK
};

/*
 * Colours are described by the bytes of an ICC profile, or by a coding. With neither, it is broken.
 */
struct color_source {
	const void *data;
	size_t size;
	const struct color_coding *coding;
	enum color_model model;
};

struct profile;

/*
 * This fails only for want of memory. `*result` stays NULL if the profile changes nothing or cannot
 * be used, and in the second case `*warning` says why.
 */
bool profile_create(const struct color_source *source, struct profile **result,
		    const char **warning);

/* The functions below accept a NULL profile. */
void profile_destroy(struct profile *profile);

/* A profile for inks does nothing here, since the decoder has already applied it. */
void profile_convert(const struct profile *profile, uint32_t *row, int count);

/* The row holds C, M, Y and K bytes, where 255 is no ink. The result is false with no profile. */
bool profile_convert_inks(const struct profile *profile, uint32_t *row, int count);

#endif
