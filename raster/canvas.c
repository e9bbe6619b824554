// SPDX-License-Identifier: MIT
/* Creates, wraps and destroys canvases, and implements their accessors. */
#include "raster/canvas.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"

bool canvas_check_size(int64_t width, int64_t height, struct scanout_error *error)
{
	if (width < 1 || height < 1)
		return fail(error, SCANOUT_ERROR_INVALID,
			    "a size of %" PRId64 "x%" PRId64 " has no pixels", width, height);
	if (width > SCANOUT_MAX_SIDE || height > SCANOUT_MAX_SIDE ||
	    width * height > SCANOUT_MAX_PIXELS)
		return fail(error, SCANOUT_ERROR_LIMIT,
			    "%" PRId64 "x%" PRId64 " is over the limit of %d megapixels or %d "
			    "pixels a side; scale the picture down",
			    width, height, SCANOUT_MAX_PIXELS / 1000000, SCANOUT_MAX_SIDE);
	return true;
}

static bool check_shape(int width, int height, enum scanout_format format,
			struct scanout_error *error)
{
	if (format < SCANOUT_FORMAT_XRGB8888 || format > SCANOUT_FORMAT_RGB565)
		return fail(error, SCANOUT_ERROR_INVALID, "%d is not a SCANOUT_FORMAT", format);
	return canvas_check_size(width, height, error);
}

static bool check_memory(const void *pixels, int width, ptrdiff_t stride,
			 enum scanout_format format, struct scanout_error *error)
{
	int row_bytes = width * format_bytes(format);

	if (!pixels)
		return fail(error, SCANOUT_ERROR_INVALID, "the pointer to the pixels is NULL");
	if (stride < row_bytes && stride > -row_bytes)
		return fail(error, SCANOUT_ERROR_INVALID,
			    "a stride of %td is less than a row of %d; give it in bytes", stride,
			    row_bytes);
	return true;
}

struct scanout_canvas *scanout_canvas_wrap(void *pixels, int width, int height, ptrdiff_t stride,
					   enum scanout_format format, struct scanout_error *error)
{
	struct scanout_canvas *canvas;

	if (!check_shape(width, height, format, error) ||
	    !check_memory(pixels, width, stride, format, error))
		return NULL;
	if (((uintptr_t)pixels | (uintptr_t)stride) % (unsigned)format_bytes(format)) {
		error_set(error, SCANOUT_ERROR_INVALID,
			  "the pixels and the stride must be aligned to %d bytes; "
			  "scanout_canvas_create_from() copies any",
			  format_bytes(format));
		return NULL;
	}
	canvas = malloc(sizeof(*canvas));
	if (!canvas) {
		fail_memory(error);
		return NULL;
	}
	*canvas = canvas_over(pixels, (struct scanout_rect){ 0, 0, width, height }, stride, format);
	return canvas;
}

struct scanout_canvas *scanout_canvas_create(int width, int height, enum scanout_format format,
					     struct scanout_error *error)
{
	struct scanout_canvas *canvas;
	uint8_t *memory;
	size_t stride;

	if (!check_shape(width, height, format, error))
		return NULL;
	stride = (size_t)width * (size_t)format_bytes(format);
	/*
	 * The pixels are aligned by hand, since only calloc leaves the pages untouched until they
	 * are drawn on.
	 */
	memory = calloc(1, stride * (size_t)height + CACHE_LINE);
	if (!memory) {
		error_set(error, SCANOUT_ERROR_MEMORY, "out of memory for %dx%d pixels", width,
			  height);
		return NULL;
	}
	canvas = scanout_canvas_wrap(memory + -(uintptr_t)memory % CACHE_LINE, width, height,
				     (ptrdiff_t)stride, format, error);
	if (!canvas) {
		free(memory);
		return NULL;
	}
	canvas->allocation = memory;
	return canvas;
}

struct scanout_canvas *scanout_canvas_create_from(const void *pixels, int width, int height,
						  ptrdiff_t stride, enum scanout_format format,
						  struct scanout_error *error)
{
	struct scanout_canvas *canvas;

	if (!check_shape(width, height, format, error) ||
	    !check_memory(pixels, width, stride, format, error))
		return NULL;
	canvas = scanout_canvas_create(width, height, format, error);
	for (int y = 0; canvas && y < height; y++)
		memcpy(canvas_at(canvas, 0, y), (const uint8_t *)pixels + y * stride,
		       (size_t)canvas->stride);
	return canvas;
}

void scanout_canvas_destroy(struct scanout_canvas *canvas)
{
	if (!canvas)
		return;
	free(canvas->allocation);
	free(canvas->outline);
	free(canvas);
}

int scanout_canvas_width(const struct scanout_canvas *canvas)
{
	return canvas->bounds.width;
}

int scanout_canvas_height(const struct scanout_canvas *canvas)
{
	return canvas->bounds.height;
}

ptrdiff_t scanout_canvas_stride(const struct scanout_canvas *canvas)
{
	return canvas->stride;
}

enum scanout_format scanout_canvas_format(const struct scanout_canvas *canvas)
{
	return canvas->format;
}

void *scanout_canvas_pixels(const struct scanout_canvas *canvas)
{
	return canvas->pixels;
}

void scanout_canvas_set_clip(struct scanout_canvas *canvas, const struct scanout_rect *clip)
{
	if (!canvas->outline)
		canvas->clip = clip ? rect_intersect(*clip, canvas->bounds) : canvas->bounds;
}

struct scanout_rect scanout_canvas_clip(const struct scanout_canvas *canvas)
{
	return canvas->clip;
}

void scanout_canvas_flip_vertical(struct scanout_canvas *canvas)
{
	size_t row_bytes = (size_t)canvas->bounds.width * (size_t)format_bytes(canvas->format);
	uint8_t spare[1024];

	for (int y = 0; !canvas->outline && y < canvas->bounds.height / 2; y++) {
		uint8_t *upper = canvas->pixels + y * canvas->stride;
		uint8_t *lower = canvas->pixels + (canvas->bounds.height - 1 - y) * canvas->stride;

		for (size_t done = 0; done < row_bytes; done += sizeof(spare)) {
			size_t size = MIN(sizeof(spare), row_bytes - done);

			memcpy(spare, upper + done, size);
			memcpy(upper + done, lower + done, size);
			memcpy(lower + done, spare, size);
		}
	}
}
