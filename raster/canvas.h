/* SPDX-License-Identifier: MIT */
/*
 * The inside of a canvas is visible here, so that the library can keep one on the stack or in a
 * struct.
 */
#ifndef RASTER_CANVAS_H
#define RASTER_CANVAS_H

#include <scanout/canvas.h>

#include "raster/rect.h"

#define CACHE_LINE 64

struct scanout_canvas {
	uint8_t *pixels; /* This is the top left pixel of `bounds`. */
	ptrdiff_t stride;
	enum scanout_format format;
	/*
	 * This starts at (0, 0), except for a band: a piece of a frame, in the frame's coordinates.
	 */
	struct scanout_rect bounds;
	struct scanout_rect clip; /* It lies inside `bounds`. */
	void *allocation;	  /* It is freed with the canvas. */
	struct outline *outline;  /* So is this. Only a sprite has one, and its clip stays empty. */
};

static inline int format_bytes(enum scanout_format format)
{
	return format == SCANOUT_FORMAT_RGB565 ? 2 : 4;
}

/* The caller has checked the memory. The canvas needs no destroying. */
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

/*
 * This tells whether rows of this many pixels follow each other with no gap, and so can be taken as
 * one.
 */
static inline bool canvas_is_seamless(const struct scanout_canvas *canvas, int width)
{
	return canvas->stride == (ptrdiff_t)width * format_bytes(canvas->format);
}

/* This holds a size to SCANOUT_MAX_SIDE and SCANOUT_MAX_PIXELS, and refuses an empty one. */
bool canvas_check_size(int64_t width, int64_t height, struct scanout_error *error);

#endif
