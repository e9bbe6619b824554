// SPDX-License-Identifier: MIT
/* Gradients and the chromaticity diagram. */
#include <math.h>

#include <scanout/chart.h>

#include "tests/raster/sample.h"

struct shading {
	struct scanout_rect rect;
	struct scanout_color top, bottom;
	const struct scanout_gamut *gamut;
};

static const struct scanout_gamut srgb = { { 0.64, 0.33 }, { 0.30, 0.60 }, { 0.15, 0.06 } };

static void draw_gradient(struct scanout_canvas *canvas, const void *what)
{
	const struct shading *shading = what;

	scanout_fill_gradient(canvas, shading->rect, shading->top, shading->bottom);
}

static void draw_diagram(struct scanout_canvas *canvas, const void *what)
{
	const struct shading *shading = what;

	scanout_draw_chromaticity(canvas, shading->rect, shading->gamut);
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
	struct shading ramp = { { 0, 0, 32, 401 }, { 16, 20, 24, 255 }, { 33, 20, 0, 255 }, NULL };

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

/* A pixel is a thousandth. */
static struct scanout_color at_xy(const struct scanout_canvas *canvas, int x, int y)
{
	return scanout_canvas_get_pixel(canvas, x, 899 - y);
}

static void the_diagram_has_each_colour_in_its_place(void)
{
	struct scanout_canvas *canvas = scanout_canvas_create(900, 900, ARGB, NULL);
	static const int inside[][2] = { { 313, 329 }, { 550, 350 }, { 310, 550 }, { 200, 150 } };

	scanout_draw_chromaticity(canvas, canvas->bounds, &srgb);
	for (size_t i = 0; i < ARRAY_SIZE(inside); i++) {
		struct scanout_xyy got =
			scanout_color_to_xyy(at_xy(canvas, inside[i][0], inside[i][1]));

		CU_ASSERT_DOUBLE_EQUAL(got.x, inside[i][0] / 1000.0, 0.003);
		CU_ASSERT_DOUBLE_EQUAL(got.y, inside[i][1] / 1000.0, 0.003);
	}
	/* Either side of 520 nm, of 580 nm, and of the line of purples. */
	CU_ASSERT(at_xy(canvas, 74, 832).a == 255 && at_xy(canvas, 74, 835).a == 0);
	CU_ASSERT(at_xy(canvas, 511, 485).a == 255 && at_xy(canvas, 513, 488).a == 0);
	CU_ASSERT(at_xy(canvas, 454, 137).a == 255 && at_xy(canvas, 454, 133).a == 0);
	/* The middle of the side from red to green, and a green beyond the gamut. */
	CU_ASSERT_EQUAL(scanout_color_to_argb(at_xy(canvas, 470, 464)), 0xffffffff);
	CU_ASSERT(at_xy(canvas, 150, 750).g < 160);
	scanout_canvas_destroy(canvas);
}

static void clips_bands_and_cpus_change_nothing(void)
{
	static const struct scanout_gamut wild = { { NAN, 1 }, { 1e300, -1e300 }, { 0.1, 0.1 } };
	static const struct scanout_rect extremes[] = { { -2000000000, -1, INT_MAX, INT_MAX },
							{ 5, 5, INT_MAX, INT_MAX },
							{ 5, 5, INT_MIN, 0 },
							{ 3, 3, 1, 1 } };

	for (int round = 0; round < 80; round++) {
		struct sample before = sample_create(300, 30, random_format()), after;
		struct shading shading = { { random_int(-9, 9), random_int(-9, 9),
					     random_int(1, 320), random_int(1, 50) },
					   random_color(),
					   random_color(),
					   round % 3 ? &srgb : &wild };

		if (round < 8)
			shading.rect = extremes[round / 2];
		after = draw_every_way(&before, round % 2 ? draw_gradient : draw_diagram, &shading);
		sample_destroy(&after);
		sample_destroy(&before);
	}
}

const CU_TestInfo tests[] = {
	TEST(a_gradient_has_no_bands_and_exact_ends),
	TEST(a_fade_to_clear_keeps_its_colour),
	TEST(the_diagram_has_each_colour_in_its_place),
	TEST(clips_bands_and_cpus_change_nothing),
	CU_TEST_INFO_NULL,
};
