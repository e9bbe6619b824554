/* SPDX-License-Identifier: MIT */
/*
 * A canvas is pixels in memory: a pointer, a size, a stride and a format. A screen, a decoded
 * picture and the caller's own buffer are all canvases, so any can be drawn on, or onto another.
 *
 * The origin is top left and y grows down. Pixel (i, j) covers [i, i + 1) x [j, j + 1).
 */
#ifndef SCANOUT_CANVAS_H
#define SCANOUT_CANVAS_H

#include <scanout/color.h>

#define SCANOUT_MAX_SIDE   65535
#define SCANOUT_MAX_PIXELS (1 << 28)

/* A pixel is one integer in the CPU's byte order. */
enum scanout_format {
	SCANOUT_FORMAT_XRGB8888 = 1, /* 0xXXRRGGBB, opaque; the top byte is never read */
	SCANOUT_FORMAT_ARGB8888,     /* 0xAARRGGBB, straight alpha */
	SCANOUT_FORMAT_RGB565,	     /* opaque; red is in the top five bits */
};

struct scanout_canvas;

/* Creates a canvas with its own memory: black, or clear if the format has alpha. */
SCANOUT_API struct scanout_canvas *scanout_canvas_create(int width, int height,
							 enum scanout_format format,
							 struct scanout_error *error);

/*
 * Creates a canvas over the caller's memory, which must outlive it. `pixels` is the top row, and
 * `stride` the bytes from one row to the next, negative for a bottom-up picture. Both must be
 * multiples of the size of a pixel. Padding between rows is never touched.
 */
SCANOUT_API struct scanout_canvas *scanout_canvas_wrap(void *pixels, int width, int height,
						       ptrdiff_t stride, enum scanout_format format,
						       struct scanout_error *error);

/*
 * Creates a canvas with its own copy of the caller's pixels, which may have any alignment and
 * stride.
 */
SCANOUT_API struct scanout_canvas *scanout_canvas_create_from(const void *pixels, int width,
							      int height, ptrdiff_t stride,
							      enum scanout_format format,
							      struct scanout_error *error);

/* Frees the canvas, and its pixels unless they were given to scanout_canvas_wrap(). */
SCANOUT_API void scanout_canvas_destroy(struct scanout_canvas *canvas);

/* Return the size in pixels, the bytes from one row to the next, the format and the top row. */
SCANOUT_API int scanout_canvas_width(const struct scanout_canvas *canvas);
SCANOUT_API int scanout_canvas_height(const struct scanout_canvas *canvas);
SCANOUT_API ptrdiff_t scanout_canvas_stride(const struct scanout_canvas *canvas);
SCANOUT_API enum scanout_format scanout_canvas_format(const struct scanout_canvas *canvas);
SCANOUT_API void *scanout_canvas_pixels(const struct scanout_canvas *canvas);

/*
 * Confines all drawing to `clip`, or with NULL to the canvas alone. Clipping never changes what
 * the visible pixels get, and has no effect on reading.
 */
SCANOUT_API void scanout_canvas_set_clip(struct scanout_canvas *canvas,
					 const struct scanout_rect *clip);
/* Returns the part of the clip rectangle that lies on the canvas. */
SCANOUT_API struct scanout_rect scanout_canvas_clip(const struct scanout_canvas *canvas);

/* Returns the colour at (x, y), or clear black outside the canvas. */
SCANOUT_API struct scanout_color scanout_canvas_get_pixel(const struct scanout_canvas *canvas,
							  int x, int y);

/* Stores the colour in one pixel, without blending. A format that has no alpha ignores it. */
SCANOUT_API void scanout_canvas_set_pixel(struct scanout_canvas *canvas, int x, int y,
					  struct scanout_color color);

/* Fills the clip rectangle, without blending. A format that has no alpha ignores the colour's. */
SCANOUT_API void scanout_canvas_clear(struct scanout_canvas *canvas, struct scanout_color color);

/* Swaps top and bottom in place, whatever the clip rectangle. */
SCANOUT_API void scanout_canvas_flip_vertical(struct scanout_canvas *canvas);

#endif
