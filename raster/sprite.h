/* SPDX-License-Identifier: MIT */
/* Where the rows of a sprite are not clear. */
#ifndef RASTER_SPRITE_H
#define RASTER_SPRITE_H

#include "raster/compose.h"

struct stretch {
	uint16_t start, end;
	bool opaque;
};

struct outline {
	struct stretch *stretches;
	size_t first[]; /* row y has the stretches from first[y] up to first[y + 1] */
};

/* Makes a sprite of an ARGB8888 canvas. */
bool sprite_freeze(struct scanout_canvas *canvas, struct scanout_error *error);

/* As compose_view(), for COMPOSE_BLEND with no sieve. Pixel (x, y) goes to the corner of `area`. */
void compose_sprite(const struct composer *composer, struct scanout_rect area,
		    const struct scanout_canvas *sprite, int x, int y);

#endif
