/* SPDX-License-Identifier: MIT */
/* A composer writes clipped rows of 32-bit pixels to a canvas of any format. */
#ifndef RASTER_COMPOSE_H
#define RASTER_COMPOSE_H

#include "raster/grid.h"
#include "raster/kernels/kernels.h"

/* Up to this width, the cache miss on each row of the canvas costs more than its pixels. */
#define NARROW 128

enum compose_rule {
	COMPOSE_OPAQUE,	 /* The source's top byte is ignored. */
	COMPOSE_BLEND,	 /* The top byte is an alpha to blend by. */
	COMPOSE_REPLACE, /* The top byte is stored, at any opacity. The formats must match. */
};

struct composer {
	struct scanout_canvas *canvas;
	enum compose_rule rule;
	uint32_t opacity;
	const struct pixel_test *test; /* optional; must be NULL for COMPOSE_OPAQUE */
	bool dither;		       /* RGB565 is otherwise rounded. */
};

static inline bool hides_canvas(const struct composer *composer)
{
	return composer->rule == COMPOSE_OPAQUE && composer->opacity == OPACITY_FULL;
}

static inline bool blends_as_it_is(const struct composer *composer)
{
	return composer->rule == COMPOSE_BLEND && composer->opacity == OPACITY_FULL &&
	       !composer->test && composer->canvas->format == SCANOUT_FORMAT_XRGB8888;
}

void compose_row(const struct composer *composer, int x, int y, const uint32_t *row, int count);

/* Blends one pixel along a row, by its alpha times each coverage. */
void compose_coverage(struct scanout_canvas *canvas, int x, int y, const uint8_t *coverage,
		      uint32_t pixel, int count);

/* Fills `area` from the grid, whose pixel (grid_x, grid_y) goes to the top left corner. */
void compose_grid(const struct composer *composer, struct scanout_rect area,
		  const struct pixel_grid *grid, int grid_x, int grid_y);

#endif
