// SPDX-License-Identifier: MIT
#include "raster/transfer.h"

#include <stdlib.h>

#include "raster/compose.h"

#define CHUNK	   256
#define JPEG_ERROR 2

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

static bool is_near(uint32_t a, uint32_t b)
{
	for (int shift = 0; shift < 24; shift += 8)
		if (abs((int)(a >> shift & 0xff) - (int)(b >> shift & 0xff)) > JPEG_ERROR)
			return false;
	return true;
}

void canvas_flatten_565(struct scanout_canvas *canvas, struct scanout_rect rect,
			struct scanout_color color)
{
	uint32_t exact = scanout_color_to_argb(color) | ALPHA_MASK;
	uint32_t nearest = pixel_from_565(pixel_to_565(exact, THRESHOLD_ROUND));

	rect = rect_intersect(rect, canvas->clip);
	for (int y = rect.y; exact != nearest && y < rect.y + rect.height; y++) {
		uint32_t *pixels = canvas_at(canvas, rect.x, y);

		for (int x = 0; x < rect.width; x++)
			if (is_near(pixels[x], exact))
				pixels[x] = nearest;
	}
}

/* Bayer's matrix of 8 by 8, from 0 to 63. */
static uint32_t bayer(int x, int y)
{
	uint32_t value = 0;

	for (int bit = 0; bit < 3; bit++)
		value = value << 2 | (uint32_t)((x ^ y) >> bit & 1) << 1 | (uint32_t)(y >> bit & 1);
	return value;
}

void canvas_dither_gray(struct scanout_canvas *canvas, struct scanout_rect rect, int grays)
{
	struct step {
		uint8_t below, above;
		uint8_t share; /* of the pixels that get `above`, in 64ths */
	} steps[256];

	for (int level = 0, gray = 0; level < grays - 1; level++) {
		int below = gray, above = ((level + 1) * 510 / (grays - 1) + 1) / 2;

		for (; gray < above; gray++)
			steps[gray] = (struct step){
				(uint8_t)below, (uint8_t)above,
				(uint8_t)(((gray - below) * 128 / (above - below) + 1) / 2)
			};
	}
	steps[255] = (struct step){ 255, 255, 0 };
	rect = rect_intersect(rect, canvas->clip);
	for (int y = rect.y; y < rect.y + rect.height; y++) {
		uint32_t *pixel = canvas_at(canvas, rect.x, y), thresholds[8];

		for (int x = 0; x < 8; x++)
			thresholds[x] = bayer(x, y);
		for (int x = rect.x; x < rect.x + rect.width; x++, pixel++) {
			struct step step = steps[pixel_gray(*pixel)];

			*pixel = 0xff000000 |
				 (thresholds[x & 7] < step.share ? step.above : step.below) *
					 0x010101U;
		}
	}
}
