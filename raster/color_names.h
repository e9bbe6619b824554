/* SPDX-License-Identifier: MIT */
/* The named colours of CSS Color Module Level 4. */
#ifndef RASTER_COLOR_NAMES_H
#define RASTER_COLOR_NAMES_H

#include <stddef.h>
#include <stdint.h>

struct color_name {
	char name[24]; /* A pointer would cost a relocation each at start-up. */
	uint32_t argb;
};

extern const struct color_name color_names[];
extern const size_t color_name_count;

#endif
