// SPDX-License-Identifier: MIT
#include "raster/transfer.h"

#include "raster/compose.h"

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

			kernels()->pack_565(packed, pixels, dither_thresholds(x, y), count);
			kernels()->unpack_565(pixels, packed, count);
		}
	}
}
