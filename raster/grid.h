/* SPDX-License-Identifier: MIT */
/* A grid is a canvas as it looks once cropped, flipped and turned, read as 32-bit pixels. */
#ifndef RASTER_GRID_H
#define RASTER_GRID_H

#include <scanout/blit.h>

#include "raster/canvas.h"

struct pixel_grid {
	const uint8_t *origin;
	/* Byte offsets to the pixel on the right, and to the one below. */
	ptrdiff_t step_x, step_y;
	int width, height;
	enum scanout_format format;
};

/* `crop` is not empty, and lies inside the bounds. */
struct pixel_grid grid_of(const struct scanout_canvas *canvas, struct scanout_rect crop,
			  enum scanout_flip flip, enum scanout_rotation rotation);

static inline const void *grid_at(const struct pixel_grid *grid, int x, int y)
{
	return grid->origin + x * grid->step_x + y * grid->step_y;
}

/* Whether the grid's rows can be read in place. */
static inline bool grid_is_direct(const struct pixel_grid *grid)
{
	return grid->step_x == 4 && grid->format != SCANOUT_FORMAT_RGB565;
}

/* Copies a part to `out`, with no gap between the rows. */
void grid_read(const struct pixel_grid *grid, struct scanout_rect part, uint32_t *out);

/* Returns a piece of a row, in place if possible, or else in `buffer`. */
const uint32_t *grid_row(const struct pixel_grid *grid, int x, int y, int count, uint32_t *buffer);

#endif
