// SPDX-License-Identifier: MIT
/* Rotates, converts and dithers finished pixels for scanout. */
#include "raster/transfer.h"

#include <string.h>

#include "raster/compose.h"
#include "raster/dither.h"

#define CHUNK 256

void canvas_transfer(struct scanout_canvas *target, const struct scanout_canvas *source,
		     struct scanout_rect part, enum scanout_rotation rotation)
{
	struct composer composer = { .canvas = target, .opacity = OPACITY_FULL };
	struct scanout_rect frame = target->bounds;
	struct pixel_grid grid;

	if (rotation_swaps_sides(rotation))
		frame = (struct scanout_rect){ 0, 0, frame.height, frame.width };
	part = rect_intersect(rect_intersect(part, source->bounds), frame);
	if (rect_is_empty(part))
		return;
	if (source->format == SCANOUT_FORMAT_ARGB8888 && target->format == source->format)
		composer.rule = COMPOSE_REPLACE;
	grid = grid_of(source, part, SCANOUT_FLIP_NONE, rotation);
	compose_grid(&composer, rect_rotate(part, frame.width, frame.height, rotation), &grid, 0,
		     0);
}

void canvas_dither_565(struct scanout_canvas *canvas, struct scanout_rect rect)
{
	rect = rect_intersect(rect, canvas->clip);
	for (int y = rect.y; y < rect.y + rect.height; y++) {
		for (int x = rect.x; x < rect.x + rect.width; x += CHUNK) {
			int count = MIN(CHUNK, rect.x + rect.width - x);
			uint32_t *pixels = canvas_at(canvas, x, y);
			uint16_t packed[CHUNK];

			kernels()->pack_565(packed, pixels, dither_565_thresholds(x, y), count);
			kernels()->unpack_565(pixels, packed, count);
		}
	}
}

void canvas_flatten_565(struct scanout_canvas *canvas, struct scanout_rect rect,
			struct scanout_color color)
{
	uint32_t exact = scanout_color_to_argb(color) | ALPHA_MASK;
	uint32_t nearest = pixel_from_565(pixel_to_565(exact, THRESHOLD_ROUND));

	rect = rect_intersect(rect, canvas->clip);
	for (int y = rect.y; exact != nearest && y < rect.y + rect.height; y++)
		kernels()->flatten(canvas_at(canvas, rect.x, y), exact, nearest, rect.width);
}

void canvas_dither_gray(struct scanout_canvas *canvas, struct scanout_rect rect, int grays)
{
	rect = rect_intersect(rect, canvas->clip);
	for (int row = 0; row < MIN(rect.height, GRAY_PERIOD); row++) {
		uint8_t thresholds[CHUNK];

		dither_gray_thresholds(thresholds, rect.x, rect.y + row);
		for (int x = GRAY_PERIOD; x < MIN(rect.width, CHUNK); x += GRAY_PERIOD)
			memcpy(thresholds + x, thresholds, GRAY_PERIOD);
		for (int y = rect.y + row; y < rect_bottom(rect); y += GRAY_PERIOD)
			for (int x = rect.x; x < rect_right(rect); x += CHUNK)
				kernels()->gray(canvas_at(canvas, x, y), thresholds, grays,
						MIN(CHUNK, rect.x + rect.width - x));
	}
}
