/* SPDX-License-Identifier: MIT */
/* An outline lists where the rows of a sprite are not clear, so that a blend can skip the rest. */
#ifndef RASTER_OUTLINE_H
#define RASTER_OUTLINE_H

#include "raster/compose.h"

/*
 * The result is one block for free(), or NULL for want of memory. If it packs, it has a copy of the
 * pixels that show, which is quicker to read for having no gaps.
 */
struct outline *outline_create(const struct scanout_canvas *sprite, bool packs);

/*
 * This does what compose_grid() does for COMPOSE_BLEND with no test. Pixel (x, y) goes to the
 * corner of `area`.
 */
void compose_sprite(const struct composer *composer, struct scanout_rect area,
		    const struct scanout_canvas *sprite, int x, int y);

#endif
