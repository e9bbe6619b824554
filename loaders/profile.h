/* SPDX-License-Identifier: MIT */
/* A profile converts a picture's colours to sRGB. */
#ifndef LOADERS_PROFILE_H
#define LOADERS_PROFILE_H

#include "loaders/icc.h"

/* Colours are described by the bytes of an ICC profile, or by a coding and a calibration. */
struct color_source {
	bool is_icc;
	const void *data; /* NULL for a profile that could not be read. */
	size_t size;
	enum color_model model;
	struct color_coding coding;
	struct calibration calibration;
	bool is_deep; /* The decoder can offer rows for STAGE_DEEP. */
};

/* A stage says where on a row's way the profile is applied, and so what the row holds. */
enum profile_stage {
	STAGE_NONE,
	STAGE_INKS, /* In the decoder: C, M, Y and K bytes, where 255 is no ink. */
	STAGE_DEEP, /* In the decoder: big-endian RGBA of 16 bits, whose shadows 8 would lose. */
	/* An average of HDR signals is far darker than the average of what they show. */
	STAGE_UNSCALED,
	STAGE_SCALED /* The scaled picture usually has fewer pixels. */
};

struct profile;

/*
 * Fails only for want of memory. `*result` stays NULL if the profile changes nothing or cannot be
 * used, and in the second case `*warning` says why.
 */
bool profile_create(const struct color_source *source, struct profile **result,
		    const char **warning);

/* Both accept NULL. */
void profile_destroy(struct profile *profile);
enum profile_stage profile_stage(const struct profile *profile);

/* Converts a row of the profile's stage to 0xAARRGGBB, in place. */
void profile_convert(const struct profile *profile, void *row, int count);

#endif
