// SPDX-License-Identifier: MIT
/* Tests of gradients. */
#include <limits.h>

#include "tests/unit/raster/sample.h"

struct shading {
	struct scanout_rect rect;
	struct scanout_color top, bottom;
};

static void draw_gradient(struct scanout_canvas *canvas, const void *what)
{
	const struct shading *shading = what;

	scanout_fill_gradient(canvas, shading->rect, shading->top, shading->bottom);
}

static double mean_red(const struct scanout_canvas *canvas, int top, int rows)
{
	double sum = 0;

	for (int i = 0; i < 32 * rows; i++)
		sum += real_at(canvas, i % 32, top + i / 32).of[0];
	return sum / (32 * rows);
}

/* Without dither, a row would be up to 0.5 off, and 4 on RGB565. */
static void a_gradient_has_no_bands_and_exact_ends(void)
{
	struct shading ramp = { { 0, 0, 32, 401 }, { 16, 20, 24, 255 }, { 33, 20, 0, 255 } };

	for (enum scanout_format format = XRGB; format <= RGB565; format++) {
		struct scanout_canvas *canvas = scanout_canvas_create(32, 401, format, NULL);
		int rows = format == RGB565 ? 4 : 1;

		draw_gradient(canvas, &ramp);
		for (int y = 0; y + rows <= 401; y++)
			CU_ASSERT_DOUBLE_EQUAL(mean_red(canvas, y, rows),
					       16 + 17 * (y + (rows - 1) / 2.0) / 400,
					       format == RGB565 ? 1 : 0.02);
		for (int x = 0; x < 32; x++) {
			check_pixel(canvas, x, 0, real_from(ramp.top), 0);
			check_pixel(canvas, x, 400, real_from(ramp.bottom), 0);
		}
		scanout_canvas_destroy(canvas);
	}
}

static void a_fade_to_clear_keeps_its_colour(void)
{
	struct scanout_canvas *canvas = scanout_canvas_create(32, 3, ARGB, NULL);

	scanout_fill_gradient(canvas, canvas->bounds, scanout_rgba(200, 100, 50, 240),
			      scanout_rgba(0, 0, 0, 0));
	check_pixel(canvas, 7, 1, (struct real_color){ { 200, 100, 50, 120 } }, 0);
	scanout_canvas_destroy(canvas);
}

static void clips_bands_and_cpus_change_nothing(void)
{
	static const struct scanout_rect extremes[] = { { -2000000000, -1, INT_MAX, INT_MAX },
							{ 5, 5, INT_MAX, INT_MAX },
							{ 5, 5, INT_MIN, 0 },
							{ 3, 3, 1, 1 } };

	for (int round = 0; round < 80; round++) {
		struct shading shading = { { random_int(-9, 9), random_int(-9, 9),
					     random_int(1, 320), random_int(1, 50) },
					   random_color(),
					   random_color() };

		if (round < 8)
			shading.rect = extremes[round / 2];
		check_every_way(300, 30, draw_gradient, &shading);
	}
}

const CU_TestInfo tests[] = {
	TEST(a_gradient_has_no_bands_and_exact_ends),
	TEST(a_fade_to_clear_keeps_its_colour),
	TEST(clips_bands_and_cpus_change_nothing),
	CU_TEST_INFO_NULL,
};
