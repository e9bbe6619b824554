/* SPDX-License-Identifier: MIT */
/* The canvas's layout, so that the library can keep one on the stack or in a struct. */
#ifndef RASTER_CANVAS_H
#define RASTER_CANVAS_H

#include <scanout/canvas.h>

#include "raster/rect.h"

#define CACHE_LINE 64

struct scanout_canvas {
	uint8_t *pixels; /* the top left pixel of `bounds` */
	ptrdiff_t stride;
	enum scanout_format format;
	/* Starts at (0, 0), except in a band: a piece of a frame, in the frame's coordinates. */
	struct scanout_rect bounds;
	struct scanout_rect clip; /* inside `bounds` */
	void *allocation;	  /* freed with the canvas */
	struct outline *outline;  /* likewise; only a sprite has one, and its clip stays empty */
};

static inline int format_bytes(enum scanout_format format)
{
	return format == SCANOUT_FORMAT_RGB565 ? 2 : 4;
}

/* Wraps memory that the caller has checked. The canvas needs no destroying. */
static inline struct scanout_canvas canvas_over(void *pixels, struct scanout_rect bounds,
						ptrdiff_t stride, enum scanout_format format)
{
	return (struct scanout_canvas){
		.pixels = pixels,
		.stride = stride,
		.format = format,
		.bounds = bounds,
		.clip = bounds,
	};
}

/* The pixel must be inside the bounds. */
static inline void *canvas_at(const struct scanout_canvas *canvas, int x, int y)
{
	return canvas->pixels + (y - canvas->bounds.y) * canvas->stride +
	       (ptrdiff_t)(x - canvas->bounds.x) * format_bytes(canvas->format);
}

/* Whether rows of this width are contiguous, and so can be treated as one row. */
static inline bool canvas_is_seamless(const struct scanout_canvas *canvas, int width)
{
	return canvas->stride == (ptrdiff_t)width * format_bytes(canvas->format);
}

/* Fails for an empty size, or one over SCANOUT_MAX_SIDE or SCANOUT_MAX_PIXELS. */
bool canvas_check_size(int64_t width, int64_t height, struct scanout_error *error);

#endif
