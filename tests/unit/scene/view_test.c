// SPDX-License-Identifier: MIT
#include <stdlib.h>
#include <string.h>

#include "raster/rect.h"
#include "scene/builtins.h"
#include "scene/damage.h"
#include "tests/unit/scene/stage.h"

static int64_t damaged_area(const struct scanout_damage *damage)
{
	int64_t area = 0;

	for (size_t i = 0; i < damage->count; i++)
		area += rect_area(damage->rects[i]);
	return area;
}

static void nothing_shows_before_present(void)
{
	struct stage stage;

	stage_init(&stage, 4, 4);
	CU_ASSERT(stage_feed(&stage, "set c red\nbackground ${c}\n"));
	CU_ASSERT_EQUAL(scanout_scene_revision(stage.scene), 0);
	CU_ASSERT(stage_feed(&stage, "present\nset c lime\npixel 0 0 white\nbackground blue\n"));
	CU_ASSERT(stage_paint(&stage));
	CU_ASSERT_EQUAL(rgb_at(stage.canvas, 0, 0), 0xff0000);
	CU_ASSERT(stage_feed(&stage, "pixel 1 1 ${c}\npresent\n") && stage_paint(&stage));
	CU_ASSERT_EQUAL(rgb_at(stage.canvas, 0, 0), 0x0000ff);
	CU_ASSERT_EQUAL(rgb_at(stage.canvas, 1, 1), 0x00ff00);
	stage_finish(&stage);
}

static void only_what_changed_is_written(void)
{
	struct stage stage;

	stage_init(&stage, 100, 100);
	stage_draw(&stage, "background navy\nrect ${x} 10 5 5 red\nrect 50 50 9 9 lime");
	scanout_canvas_clear(stage.canvas, scanout_rgb(0, 0, 0));
	REQUIRE(scanout_scene_set(stage.scene, "x", "20", NULL) && stage_paint(&stage));
	CU_ASSERT_EQUAL(damaged_area(&stage.damage), 2 * 5 * 5);
	CU_ASSERT(rect_equal(lit_box(stage.canvas), (struct scanout_rect){ 0, 10, 25, 5 }));

	REQUIRE(scanout_scene_set(stage.scene, "x", "20", NULL) && stage_paint(&stage));
	CU_ASSERT_EQUAL(stage.damage.count, 0);

	/* A script that sends its whole frame again pays only for the difference. */
	stage_draw(&stage, "background navy\nrect 20 10 5 5 red\nrect 50 50 9 9 blue");
	CU_ASSERT_EQUAL(damaged_area(&stage.damage), 9 * 9);
	stage_finish(&stage);
}

static void a_shape_that_grows_damages_only_its_ends(void)
{
	static const char *const scenes[] = {
		"circle 200 200 190 red stroke=8 to=${value}%",
		"circle 200 200 190 conic-gradient(red, blue) stroke=8 to=${value}% opacity=0.5",
		"progress 0 0 400 40 red value=${value} track=gray radius=6",
		"spinner 200 200 190 red stroke=8",
	};

	for (size_t i = 0; i < ARRAY_SIZE(scenes); i++) {
		struct stage stage;
		int64_t area;

		stage_init(&stage, 400, 400);
		REQUIRE(scanout_scene_set(stage.scene, "value", "40", NULL));
		stage_draw(&stage, scenes[i]);
		stage.screen.time += 33;
		REQUIRE(scanout_scene_set(stage.scene, "value", "41", NULL) && stage_paint(&stage));
		area = damaged_area(&stage.damage);
		CHECK(area > 0 && area < rect_area(lit_box(stage.canvas)) / 15, "%s: %d pixels",
		      scenes[i], (int)area);
		stage_finish(&stage);
	}
}

static void a_failed_statement_keeps_its_look(void)
{
	struct stage stage;

	stage_init(&stage, 8, 8);
	stage_draw(&stage, "set a red\npixel 0 0 ${a}\npixel 1 0 ${b}");
	CU_ASSERT(stage_feed(&stage, "set a nonsense\nset b blue\npresent\n"));
	CU_ASSERT_FALSE(stage_paint(&stage));
	CU_ASSERT_PTR_NOT_NULL(strstr(stage.error.message, "test:2: 'nonsense'"));
	CU_ASSERT_EQUAL(rgb_at(stage.canvas, 0, 0), 0xff0000);
	CU_ASSERT_EQUAL(rgb_at(stage.canvas, 1, 0), 0x0000ff);
	stage_finish(&stage);
}

static void a_new_size_is_laid_out_afresh(void)
{
	struct stage stage;

	stage_init(&stage, 40, 20);
	stage_draw(&stage, "rect 50% 50% 50% 50% red");
	scanout_canvas_destroy(stage.canvas);
	stage.canvas = scanout_canvas_create(10, 30, SCANOUT_FORMAT_XRGB8888, NULL);
	CU_ASSERT_FALSE(scanout_view_paint(stage.view, stage.canvas, NULL, NULL, NULL));
	stage.screen = (struct scanout_screen){ .width = 10, .height = 30 };
	CU_ASSERT(stage_paint(&stage));
	CU_ASSERT(rect_equal(lit_box(stage.canvas), (struct scanout_rect){ 5, 15, 5, 15 }));
	stage_finish(&stage);
}

static void a_mix_is_a_cross_fade_and_leaves_nothing_behind(void)
{
	struct stage from, to;
	struct scanout_paint_options options = { .buffer_age = 1, .mix_share = 0.2 };

	stage_init(&from, 8, 8);
	stage_init(&to, 8, 8);
	stage_draw(&from, "background red");
	stage_draw(&to, "rect 0 0 4 4 blue");
	options.mix = from.view;
	REQUIRE(scanout_view_paint(to.view, to.canvas, &options, &to.damage, NULL));
	CU_ASSERT_EQUAL(damaged_area(&to.damage), 64);
	CU_ASSERT_EQUAL(rgb_at(to.canvas, 0, 0), 0x3300cc);
	CU_ASSERT_EQUAL(rgb_at(to.canvas, 7, 7), 0x330000);
	CU_ASSERT(stage_paint(&to));
	CU_ASSERT(rect_equal(lit_box(to.canvas), (struct scanout_rect){ 0, 0, 4, 4 }));
	stage_finish(&from);
	stage_finish(&to);
}

static void the_screen_has_built_in_variables(void)
{
	struct stage stage;

	stage_init(&stage, 40, 20);
	stage.screen.refresh = 9.96;
	stage_draw(
		&stage,
		"rect ${screen.refresh} 0 ${screen.height} ${screen.width}% ${screen.connector}");
	CU_ASSERT(rect_is_empty(lit_box(stage.canvas)));
	stage.screen.connector = "red";
	CU_ASSERT(stage_paint(&stage));
	CU_ASSERT(rect_equal(lit_box(stage.canvas), (struct scanout_rect){ 10, 0, 20, 8 }));
	CU_ASSERT_EQUAL(scanout_view_due(stage.view), SCANOUT_NEVER);
	CU_ASSERT_FALSE(stage_feed(&stage, "set w ${screen.width}\n"));
	stage_finish(&stage);
}

static void the_clock_wakes_a_view_only_as_often_as_it_shows(void)
{
	/* Tokyo, at 2001-02-03 04:05:06.250 UTC. */
	struct builtins builtins = { .now = { 981173106, 250000000 }, .expiry = -1 };
	struct stage stage;

	setenv("TZ", "JST-9", 1);
	CU_ASSERT_STRING_EQUAL(builtins_get(&builtins, "clock.time"), "13:05");
	CU_ASSERT_STRING_EQUAL(builtins_get(&builtins, "clock.date"), "2001-02-03");
	CU_ASSERT_STRING_EQUAL(builtins_get(&builtins, "clock.weekday"), "Saturday");
	CU_ASSERT_EQUAL(builtins.expiry, 53750);
	CU_ASSERT_STRING_EQUAL(builtins_get(&builtins, "clock.seconds"), "06");
	CU_ASSERT_EQUAL(builtins.expiry, 750);

	stage_init(&stage, 64, 1);
	stage.screen.time = 5000;
	stage_draw(&stage, "pixel ${clock.seconds} 0 red");
	CU_ASSERT(scanout_view_due(stage.view) > 5000 && scanout_view_due(stage.view) <= 6000);
	stage_finish(&stage);
}

#if WITH_GIF
static void an_animation_plays_wherever_it_is_used(void)
{
	static const struct {
		int64_t time, due;
		uint32_t color;
		size_t damaged;
	} steps[] = { { 39, 40, 0xff0000, 0 },
		      { 40, 110, 0x0000ff, 3 },
		      { 109, 110, 0x0000ff, 0 },
		      { 115, 150, 0xff0000, 3 } };
	struct stage stage;

	stage_init(&stage, 40, 10);
	REQUIRE(scanout_scene_attach(stage.scene, "blink", BLINKING_GIF, sizeof(BLINKING_GIF) - 1,
				     NULL));
	stage_draw(&stage, "image blink 0 0\n"
			   "image blink 10 0 size=5x5 filter=nearest\n"
			   "image blink 20 0 size=5x5\n");
	for (size_t i = 0; i < ARRAY_SIZE(steps); i++) {
		stage.screen.time = steps[i].time;
		REQUIRE(stage_paint(&stage));
		CU_ASSERT_EQUAL(scanout_view_due(stage.view), steps[i].due);
		CU_ASSERT_EQUAL(stage.damage.count, steps[i].damaged);
		for (int x = 0; x <= 20; x += 10)
			CU_ASSERT_EQUAL(rgb_at(stage.canvas, x, 0), steps[i].color);
	}
	stage_finish(&stage);
}
#endif

static void damage_covers_all_and_never_overlaps(void)
{
	for (int round = 0; round < 200; round++) {
		struct scanout_damage damage = { 0 };
		struct scanout_rect added[40];
		bool right = true;

		for (size_t i = 0; i < ARRAY_SIZE(added); i++) {
			added[i] = (struct scanout_rect){ random_int(0, 500), random_int(0, 500),
							  random_int(1, 30), random_int(1, 30) };
			damage_add(&damage, added[i]);
		}
		for (size_t i = 0; i < ARRAY_SIZE(added); i++) {
			int64_t covered = 0;

			for (size_t j = 0; j < damage.count; j++)
				covered += rect_area(rect_intersect(added[i], damage.rects[j]));
			right &= covered == rect_area(added[i]);
		}
		for (size_t i = 0; i < damage.count; i++)
			for (size_t j = 0; j < i; j++)
				right &= rect_is_empty(
					rect_intersect(damage.rects[i], damage.rects[j]));
		if (!CHECK(right, "round %d", round))
			break;
	}
}

const CU_TestInfo tests[] = {
	TEST(nothing_shows_before_present),
	TEST(only_what_changed_is_written),
	TEST(a_shape_that_grows_damages_only_its_ends),
	TEST(a_failed_statement_keeps_its_look),
	TEST(a_new_size_is_laid_out_afresh),
	TEST(a_mix_is_a_cross_fade_and_leaves_nothing_behind),
	TEST(the_screen_has_built_in_variables),
	TEST(the_clock_wakes_a_view_only_as_often_as_it_shows),
#if WITH_GIF
	TEST(an_animation_plays_wherever_it_is_used),
#endif
	TEST(damage_covers_all_and_never_overlaps),
	CU_TEST_INFO_NULL,
};
