/* SPDX-License-Identifier: MIT */
/* A canvas as it looks once cropped, flipped and turned, read as 32-bit pixels. */
#ifndef RASTER_VIEW_H
#define RASTER_VIEW_H

#include <scanout/blit.h>

#include "raster/canvas.h"

struct view {
	const uint8_t *origin;
	ptrdiff_t step_x, step_y; /* bytes to the pixel on the right, and to the one below */
	int width, height;
	enum scanout_format format;
};

/* `crop` is not empty, and lies inside the bounds. */
struct view view_of(const struct scanout_canvas *canvas, struct scanout_rect crop,
		    enum scanout_flip flip, enum scanout_rotation rotation);

static inline const void *view_at(const struct view *view, int x, int y)
{
	return view->origin + x * view->step_x + y * view->step_y;
}

/* Whether its rows can be used where they lie. */
static inline bool view_is_direct(const struct view *view)
{
	return view->step_x == 4 && view->format != SCANOUT_FORMAT_RGB565;
}

/* Copies a part to `out`, with no gap between the rows. */
void view_read(const struct view *view, struct scanout_rect part, uint32_t *out);

/* A piece of a row: in place if possible, or else in `buffer`. */
const uint32_t *view_row(const struct view *view, int x, int y, int count, uint32_t *buffer);

#endif
