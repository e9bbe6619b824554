// SPDX-License-Identifier: MIT
#include <malloc.h>
#include <math.h>
#include <stdio.h>

#include "raster/rect.h"
#include "tests/unit/scene/stage.h"

#define WIDTH 1000

/* Each scene here draws `${v}` as the width of a bar. */
static void start(struct stage *stage, const char *animate)
{
	stage_init(stage, WIDTH, 1);
	REQUIRE(stage_feed(stage, animate));
	stage_draw(stage, "\nrect 0 0 ${v} 1 white");
}

static int value_at(struct stage *stage, int64_t time)
{
	stage->screen.time = time;
	REQUIRE(stage_paint(stage));
	return lit_box(stage->canvas).width;
}

static double expected_share(int ease, int repeat, double t)
{
	t = fmax(t, 0);
	t = repeat == 0 ? fmin(t, 1) : repeat == 1 ? t - floor(t) : acos(cos(t * M_PI)) / M_PI;
	if (ease == 3)
		return t < 0.5 ? pow(2 * t, 2) / 2 : 1 - pow(2 - 2 * t, 2) / 2;
	return ease == 0 ? t : ease == 1 ? pow(t, 2) : 1 - pow(1 - t, 2);
}

static void each_ease_and_repeat_follows_its_formula(void)
{
	static const char *const eases[] = { "linear", "in", "out", "in-out" };
	static const char *const repeats[] = { "once", "loop", "bounce" };

	for (int i = 0; i < 12; i++) {
		struct stage stage;
		char line[100];
		bool right = true;

		snprintf(line, sizeof(line), "animate v 900 2 from=100 delay=0.5 ease=%s repeat=%s",
			 eases[i % 4], repeats[i / 4]);
		start(&stage, line);
		for (int time = 0; right && time < 9000; time += random_int(17, 400)) {
			double expected =
				100 + 800 * expected_share(i % 4, i / 4, (time - 500) / 2000.0);
			int got = value_at(&stage, time);

			right = CHECK(fabs(got - expected) <= 0.501, "%s: %d at %d ms, not %g",
				      line, got, time, expected);
		}
		CU_ASSERT((scanout_view_due(stage.view) == SCANOUT_NEVER) == (i < 4));
		stage_finish(&stage);
	}
}

static void a_new_target_is_reached_from_where_it_is(void)
{
	struct stage stage;

	start(&stage, "set to 400\nanimate v ${to} 1");
	CU_ASSERT_EQUAL(value_at(&stage, 500), 200);
	REQUIRE(scanout_scene_set(stage.scene, "to", "1000", NULL));
	CU_ASSERT_EQUAL(value_at(&stage, 500), 200);
	CU_ASSERT_EQUAL(value_at(&stage, 750), 400);
	REQUIRE(scanout_scene_set(stage.scene, "to", "1000", NULL));
	CU_ASSERT_EQUAL(value_at(&stage, 1000), 600);
	CU_ASSERT_EQUAL(value_at(&stage, 1500), 1000);
	CU_ASSERT_EQUAL(scanout_view_due(stage.view), SCANOUT_NEVER);
	stage_finish(&stage);
}

static void only_a_change_that_shows_wakes_it(void)
{
	struct stage stage;

	start(&stage, "animate v 4 8 digits=2");
	CU_ASSERT(scanout_view_due(stage.view) >= 2000 && scanout_view_due(stage.view) < 2020);
	stage_finish(&stage);
	start(&stage, "animate hidden 4 8 repeat=loop\nrect 0 0 ${hidden} 1 red if=${unset}");
	CU_ASSERT_EQUAL(scanout_view_due(stage.view), SCANOUT_NEVER);
	stage_finish(&stage);
}

#if WITH_TEXT
#define NEWS "text \"| and a great deal more\" 0 0 white size=20 overflow=scroll speed=120 "

static bool is_moved_by(const struct scanout_canvas *now, const struct scanout_canvas *before,
			int pixels)
{
	bool right = true;

	for (int i = 0; i < 24 * (100 - pixels); i++)
		right &= rgb_at(now, i / 24, i % 24) == rgb_at(before, i / 24 + pixels, i % 24);
	return right;
}

static void a_ticker_moves_evenly_and_keeps_its_place(void)
{
	struct scanout_canvas *before =
		scanout_canvas_create(200, 24, SCANOUT_FORMAT_XRGB8888, NULL);
	struct stage stage;

	stage_init(&stage, 200, 24);
	stage_draw(&stage, NEWS "width=100");
	for (int frame = 1; frame < 400; frame++) {
		scanout_blit(before, stage.canvas, 0, 0, NULL, NULL);
		stage.screen.time = frame * 1000 / 60;
		if (frame % 50 == 0)
			REQUIRE(stage_feed(&stage,
					   "background black\n" NEWS "width=100\npresent\n"));
		REQUIRE(stage_paint(&stage));
		REQUIRE(is_moved_by(stage.canvas, before, 2));
		REQUIRE(rect_right(lit_box(stage.canvas)) <= 100 && lit_box(stage.canvas).width);
	}
	stage_draw(&stage, "background black\n" NEWS "width=900");
	CU_ASSERT_EQUAL(scanout_view_due(stage.view), SCANOUT_NEVER);
	stage_finish(&stage);
	scanout_canvas_destroy(before);
}

/* Every size and every text is new, so only the limits of the caches keep this flat. */
static void an_hour_leaves_memory_flat(void)
{
	size_t early = 0;
	struct stage stage;

	stage_init(&stage, 64, 24);
	stage_draw(&stage, "animate n 99999 3600\nanimate size 30 7.001 from=5 repeat=bounce\n"
			   "text ${n} 0 0 red size=${size}\nclock now %T\ntext ${now} 0 9 red\n"
			   "circle 9 9 ${size} blue to=${n}\n" NEWS "width=50");
	for (; stage.screen.time < 3600000; stage.screen.time += 200) {
		REQUIRE(stage_paint(&stage));
		if (stage.screen.time < 1200000)
			early = MAX(early, mallinfo2().uordblks);
	}
	CHECK(mallinfo2().uordblks <= early + early / 20, "%zu bytes grew to %zu", early,
	      mallinfo2().uordblks);
	stage_finish(&stage);
}
#endif

const CU_TestInfo tests[] = {
	TEST(each_ease_and_repeat_follows_its_formula),
	TEST(a_new_target_is_reached_from_where_it_is),
	TEST(only_a_change_that_shows_wakes_it),
#if WITH_TEXT
	TEST(a_ticker_moves_evenly_and_keeps_its_place),
	TEST(an_hour_leaves_memory_flat),
#endif
	CU_TEST_INFO_NULL,
};
