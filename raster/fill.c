// SPDX-License-Identifier: MIT
/* Draws single pixels, and fills rectangles with a colour, a mask or noise. */
#include <scanout/draw.h>

#include "raster/compose.h"

#define CHUNK 256

/* Pixels go two at a time, once the address allows it. */
static void fill_565(uint16_t *out, uint16_t pixel, int count)
{
	int skip = (uintptr_t)out % 4 != 0;

	out[0] = pixel;
	kernels()->fill((uint32_t *)(out + skip), pixel * 0x10001U, (count - skip) / 2);
	out[count - 1] = pixel;
}

static void store_rect(struct scanout_canvas *canvas, struct scanout_rect rect, uint32_t pixel)
{
	if (canvas->format != SCANOUT_FORMAT_ARGB8888)
		pixel |= ALPHA_MASK;
	rect = rect_intersect(rect, canvas->clip);
	if (!rect_is_empty(rect) && canvas_is_seamless(canvas, rect.width))
		rect = (struct scanout_rect){ rect.x, rect.y, rect.width * rect.height, 1 };
	for (int y = rect.y; y < rect.y + rect.height; y++)
		if (canvas->format == SCANOUT_FORMAT_RGB565)
			fill_565(canvas_at(canvas, rect.x, y), pixel_to_565(pixel, THRESHOLD_ROUND),
				 rect.width);
		else
			kernels()->fill(canvas_at(canvas, rect.x, y), pixel, rect.width);
}

static void blend_rect(struct scanout_canvas *canvas, struct scanout_rect rect, uint32_t pixel)
{
	struct composer composer = { .canvas = canvas,
				     .rule = COMPOSE_BLEND,
				     .opacity = OPACITY_FULL };
	uint32_t row[CHUNK];

	rect = rect_intersect(rect, canvas->clip);
	if (canvas->format == SCANOUT_FORMAT_XRGB8888) {
		for (int y = rect.y; y < rect.y + rect.height; y++)
			kernels()->tint(canvas_at(canvas, rect.x, y), pixel, rect.width);
		return;
	}
	kernels()->fill(row, pixel, MIN(CHUNK, rect.width));
	for (int y = rect.y; y < rect.y + rect.height; y++)
		for (int x = 0; x < rect.width; x += CHUNK)
			compose_row(&composer, rect.x + x, y, row, MIN(CHUNK, rect.width - x));
}

void scanout_fill_rect(struct scanout_canvas *canvas, struct scanout_rect rect,
		       struct scanout_color color)
{
	if (color.a == 255)
		store_rect(canvas, rect, scanout_color_to_argb(color));
	else if (color.a)
		blend_rect(canvas, rect, scanout_color_to_argb(color));
}

void scanout_fill_mask(struct scanout_canvas *canvas, struct scanout_rect rect,
		       const uint8_t *coverage, ptrdiff_t stride, struct scanout_color color)
{
	struct scanout_rect area = rect_intersect(rect, canvas->clip);
	uint32_t pixel = scanout_color_to_argb(color);

	if (rect_is_empty(area) || !color.a)
		return;
	coverage += (area.y - rect.y) * stride + (area.x - rect.x);
	if (canvas->format == SCANOUT_FORMAT_XRGB8888)
		kernels()->stencil_rows(canvas_at(canvas, area.x, area.y), canvas->stride / 4,
					coverage, stride, pixel, area.width, area.height);
	else
		for (int y = 0; y < area.height; y++)
			compose_coverage(canvas, area.x, area.y + y, coverage + y * stride, pixel,
					 area.width);
}

void scanout_canvas_clear(struct scanout_canvas *canvas, struct scanout_color color)
{
	store_rect(canvas, canvas->bounds, scanout_color_to_argb(color));
}

void scanout_canvas_set_pixel(struct scanout_canvas *canvas, int x, int y,
			      struct scanout_color color)
{
	store_rect(canvas, (struct scanout_rect){ x, y, 1, 1 }, scanout_color_to_argb(color));
}

struct scanout_color scanout_canvas_get_pixel(const struct scanout_canvas *canvas, int x, int y)
{
	uint32_t pixel;

	if (rect_is_empty(rect_intersect((struct scanout_rect){ x, y, 1, 1 }, canvas->bounds)))
		return (struct scanout_color){ 0 };
	if (canvas->format == SCANOUT_FORMAT_RGB565)
		return scanout_color_from_argb(
			pixel_from_565(*(uint16_t *)canvas_at(canvas, x, y)));
	pixel = *(uint32_t *)canvas_at(canvas, x, y);
	return scanout_color_from_argb(
		canvas->format == SCANOUT_FORMAT_ARGB8888 ? pixel : pixel | ALPHA_MASK);
}

/* Every bit of the input reaches every bit of the result. */
static uint32_t scramble(uint32_t bits)
{
	bits = (bits ^ bits >> 16) * 0x85ebca6b;
	bits = (bits ^ bits >> 13) * 0xc2b2ae35;
	return bits ^ bits >> 16;
}

void scanout_fill_noise(struct scanout_canvas *canvas, struct scanout_rect rect, uint32_t seed)
{
	struct composer composer = { .canvas = canvas, .opacity = OPACITY_FULL };
	struct scanout_rect area = rect_intersect(rect, canvas->clip);
	uint32_t row[CHUNK];

	for (int y = area.y; y < area.y + area.height; y++) {
		uint32_t row_seed = scramble(scramble(~seed) + (uint32_t)(y - rect.y));

		for (int x = area.x; x < area.x + area.width; x += CHUNK) {
			int count = MIN(CHUNK, area.x + area.width - x);

			for (int i = 0; i < count; i++)
				row[i] = scramble(row_seed ^
						  (uint32_t)(x + i - rect.x) * 0x9e3779b9);
			compose_row(&composer, x, y, row, count);
		}
	}
}
