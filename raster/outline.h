/* SPDX-License-Identifier: MIT */
/* An outline lists where the rows of a sprite are not clear, so that a blend can skip the rest. */
#ifndef RASTER_OUTLINE_H
#define RASTER_OUTLINE_H

#include "raster/compose.h"

/*
 * Returns one block for free(), or NULL if out of memory. With `packs`, the block includes a copy
 * of the visible pixels, which is quicker to read because it has no gaps.
 */
struct outline *outline_create(const struct scanout_canvas *sprite, bool packs);

/* Like compose_grid() for COMPOSE_BLEND with no test. Pixel (x, y) goes to `area`'s corner. */
void compose_sprite(const struct composer *composer, struct scanout_rect area,
		    const struct scanout_canvas *sprite, int x, int y);

#endif
