// SPDX-License-Identifier: MIT
#include <math.h>
#include <stdio.h>

#include "raster/rect.h"
#include "tests/unit/scene/stage.h"

static int level(int index, int grays)
{
	return (int)lround(index * 255.0 / (grays - 1));
}

/* A tile of one gray has only the levels on either side of it, in shares that keep its mean. */
static bool tile_is_right(const struct scanout_canvas *canvas, int gray, int grays)
{
	int index = 0, below, above;
	double mean = 0;

	while (index < grays - 2 && level(index + 1, grays) <= gray)
		index++;
	below = level(index, grays);
	above = level(index + 1, grays);
	for (int i = 0; i < 64; i++) {
		int got = (int)rgb_at(canvas, gray * 8 + i % 8, i / 8);

		if (got != below * 0x010101 && got != above * 0x010101)
			return false;
		mean += (got & 0xff) / 64.0;
	}
	return fabs(mean - gray) <= (above - below) / 128.0;
}

static void every_gray_keeps_its_mean_between_even_levels(void)
{
	struct stage stage;
	char line[64];

	stage_init(&stage, 256 * 8, 8);
	for (int gray = 0; gray < 256; gray++) {
		snprintf(line, sizeof(line), "rect %d 0 8 8 #%06x\n", gray * 8, gray * 0x010101);
		REQUIRE(stage_feed(&stage, line));
	}
	for (int grays = 2, gray = 256; grays <= 256 && gray == 256; grays++) {
		stage.screen.grays = grays;
		stage_draw(&stage, "");
		for (gray = 0; gray < 256 && tile_is_right(stage.canvas, gray, grays);)
			gray++;
		CHECK(gray == 256, "%d in %d grays", gray, grays);
	}
	stage_finish(&stage);
}

static void colours_weigh_as_the_primaries_of_srgb(void)
{
	static const double weights[] = { 0.2126, 0.7152, 0.0722 };
	struct stage stage;

	stage_init(&stage, 3, 1);
	stage.screen.grays = 256;
	stage_draw(&stage, "pixel 0 0 red\npixel 1 0 lime\npixel 2 0 blue");
	for (int x = 0; x < 3; x++)
		CU_ASSERT(fabs(rgb_at(stage.canvas, x, 0) / (double)0x010101 - 255 * weights[x]) <
			  1);
	stage_finish(&stage);
}

static void a_change_damages_only_its_own_box(void)
{
	struct stage stage;

	stage_init(&stage, 128, 64);
	stage.screen.grays = 2;
	stage_draw(&stage, "background gray to=navy\nrect 13 21 5 3 ${color}");
	REQUIRE(scanout_scene_set(stage.scene, "color", "orange", NULL) && stage_paint(&stage));
	CU_ASSERT(stage.damage.count == 1 &&
		  rect_equal(stage.damage.rects[0], (struct scanout_rect){ 13, 21, 5, 3 }));
	REQUIRE(stage_paint(&stage));
	CU_ASSERT_EQUAL(stage.damage.count, 0);
	stage_finish(&stage);
}

static void a_count_out_of_range_is_refused(void)
{
	static const int wrong[] = { -1, 1, 257, 65538 };
	struct stage stage;

	stage_init(&stage, 1, 1);
	for (size_t i = 0; i < ARRAY_SIZE(wrong); i++) {
		stage.screen.grays = wrong[i];
		CU_ASSERT(!scanout_view_update(stage.view, &stage.screen, NULL));
	}
	stage_finish(&stage);
}

const CU_TestInfo tests[] = {
	TEST(every_gray_keeps_its_mean_between_even_levels),
	TEST(colours_weigh_as_the_primaries_of_srgb),
	TEST(a_change_damages_only_its_own_box),
	TEST(a_count_out_of_range_is_refused),
	CU_TEST_INFO_NULL,
};
