// SPDX-License-Identifier: MIT
#include <limits.h>
#include <math.h>

#include <scanout/chart.h>

#include "tests/unit/raster/sample.h"

struct diagram {
	struct scanout_rect rect;
	const struct scanout_gamut *gamut;
};

static const struct scanout_gamut srgb = { { 0.64, 0.33 }, { 0.30, 0.60 }, { 0.15, 0.06 } };

static void draw_diagram(struct scanout_canvas *canvas, const void *what)
{
	const struct diagram *diagram = what;

	scanout_draw_chromaticity(canvas, diagram->rect, diagram->gamut);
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

	for (size_t round = 0; round < 40; round++) {
		struct diagram diagram = { { random_int(-9, 9), random_int(-9, 9),
					     random_int(1, 320), random_int(1, 50) },
					   round % 3 ? &srgb : &wild };

		if (round < ARRAY_SIZE(extremes))
			diagram.rect = extremes[round];
		check_every_way(300, 30, draw_diagram, &diagram);
	}
}

const CU_TestInfo tests[] = {
	TEST(the_diagram_has_each_colour_in_its_place),
	TEST(clips_bands_and_cpus_change_nothing),
	CU_TEST_INFO_NULL,
};
