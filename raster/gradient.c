// SPDX-License-Identifier: MIT
#include <string.h>

#include <scanout/draw.h>

#include "raster/compose.h"

#define CHUNK 256
/* Every run of this many pixels has each threshold once, so each row is right on average. */
#define PERIOD 32
/* These are near golden sections of the period, which keeps like thresholds apart. */
#define STEP_ACROSS 13
#define STEP_DOWN   19

/* Blue, green, red and alpha are in steps of 1 / PERIOD. Colours are weighted by their alpha. */
static void mix_levels(struct scanout_color top, struct scanout_color bottom, double share,
		       uint32_t levels[4])
{
	uint32_t from = scanout_color_to_argb(top), to = scanout_color_to_argb(bottom);
	double alpha = top.a + (bottom.a - top.a) * share;
	double weight = alpha > 0 ? bottom.a * share / alpha : 0;

	for (int c = 0; c < 4; c++) {
		double a = from >> 8 * c & 0xff, b = to >> 8 * c & 0xff;

		levels[c] = (uint32_t)((c < 3 ? a + (b - a) * weight : alpha) * PERIOD + 0.5);
	}
}

static void dither_row(uint32_t *row, int count, const uint32_t levels[4], int x, int y)
{
	for (int i = 0; i < PERIOD; i++) {
		uint32_t threshold = (uint32_t)((x + i) * STEP_ACROSS + y * STEP_DOWN) % PERIOD;

		row[i] = 0;
		for (int c = 0; c < 4; c++)
			row[i] |= (levels[c] + threshold) / PERIOD << 8 * c;
	}
	for (int i = PERIOD; i < count; i += PERIOD)
		memcpy(row + i, row, PERIOD * sizeof(*row));
}

void scanout_fill_gradient(struct scanout_canvas *canvas, struct scanout_rect rect,
			   struct scanout_color top, struct scanout_color bottom)
{
	struct composer composer = {
		.canvas = canvas,
		.rule = top.a == 255 && bottom.a == 255 ? COMPOSE_OPAQUE : COMPOSE_BLEND,
		.opacity = OPACITY_FULL,
		.dither = true,
	};
	struct scanout_rect area = rect_intersect(rect, canvas->clip);
	uint32_t row[CHUNK], levels[4];

	for (int y = area.y; y < area.y + area.height; y++) {
		mix_levels(top, bottom, (double)(y - rect.y) / MAX(rect.height - 1, 1), levels);
		dither_row(row, MIN(CHUNK, area.width), levels, area.x, y);
		for (int x = 0; x < area.width; x += CHUNK)
			compose_row(&composer, area.x + x, y, row, MIN(CHUNK, area.width - x));
	}
}
