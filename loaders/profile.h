/* SPDX-License-Identifier: MIT */
/* An embedded ICC profile converts a picture's colours to sRGB. */
#ifndef LOADERS_PROFILE_H
#define LOADERS_PROFILE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum color_model {
	MODEL_RGB,
	MODEL_GRAY,
	MODEL_CMYK
};

struct profile;

/*
 * This fails only for want of memory. `*result` stays NULL if the profile changes nothing or cannot
 * be used, and in the second case `*warning` says why. NULL data counts as a broken profile.
 */
bool profile_create(const void *data, size_t size, enum color_model model, struct profile **result,
		    const char **warning);

/* The functions below accept a NULL profile. */
void profile_destroy(struct profile *profile);

/* A profile for inks does nothing here, since the decoder has already applied it. */
void profile_convert(const struct profile *profile, uint32_t *row, int count);

/* The row holds C, M, Y and K bytes, where 255 is no ink. The result is false with no profile. */
bool profile_convert_inks(const struct profile *profile, uint32_t *row, int count);

#endif
