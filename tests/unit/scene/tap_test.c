// SPDX-License-Identifier: MIT
#include <math.h>
#include <string.h>

#include "raster/rect.h"
#include "scene/view.h"
#include "tests/unit/scene/stage.h"

static bool taps(const struct stage *stage, double x, double y, const char *name)
{
	const char *got = scanout_view_tap(stage->view, x, y);

	return got && name ? !strcmp(got, name) : got == name;
}

static void check_box(const char *scene, double left, double top, double right, double bottom)
{
	static const char dot[] = "P6 1 1 255 abc";
	struct stage stage;

	stage_init(&stage, 100, 80);
	REQUIRE(scanout_scene_attach(stage.scene, "dot", dot, strlen(dot), NULL));
	stage_draw(&stage, scene);
	CHECK(taps(&stage, left, top, "a") && taps(&stage, right - 0.01, bottom - 0.01, "a"),
	      "inside %s", scene);
	CHECK(taps(&stage, left - 0.01, top, NULL) && taps(&stage, left, top - 0.01, NULL) &&
		      taps(&stage, right, top, NULL) && taps(&stage, left, bottom, NULL) &&
		      taps(&stage, NAN, top, NULL) && taps(&stage, left, INFINITY, NULL),
	      "outside %s", scene);
	stage_finish(&stage);
}

static void the_whole_box_takes_taps_whatever_it_paints(void)
{
	check_box("rect 10 20 30 40 transparent tap=a", 10, 20, 40, 60);
	check_box("rect 50% 50% 20 10 red anchor=center stroke=1 tap=a", 40, 35, 60, 45);
	check_box("rect -50 -50 500 500 red tap=a", 0, 0, 100, 80);
	check_box("circle 50 40 10 red to=90 tap=a", 40, 30, 60, 50);
	check_box("image dot 5 6 size=60x10 fit=contain tap=a", 5, 6, 65, 16);
	check_box("background red tap=a", 0, 0, 100, 80);
	check_box("pixel 3 4 red tap=a", 3, 4, 4, 5);
	check_box("noise 3 4 5 6 tap=a", 3, 4, 8, 10);
	check_box("line 10 20 50 20 red width=4 tap=a", 8, 18, 52, 22);
	check_box("polyline 10 20 50 30 20 60 red width=2 tap=a", 9, 19, 51, 61);
	check_box("polygon 10 20 50 30 20 60 red tap=a", 10, 20, 50, 60);
	check_box("path M0,0h10v5z 20 30 red scale=2 stroke=2 tap=a", 19, 29, 41, 41);
	check_box("progress 3 4 50 6 red value=1 tap=a", 3, 4, 53, 10);
	check_box("spinner 50 40 10 red tap=a", 40, 30, 60, 50);
	check_box("plot ${none} 3 4 50 6 red tap=a", 3, 4, 53, 10);
	check_box("chromaticity 3 4 50 tap=a", 3, 4, 53, 54);
	check_box("group 3 4 50 6 tap=a\nend", 3, 4, 53, 10);
	check_box("group 10 10 20 20\nrect 5 -9 99 19 red tap=a\nend", 15, 10, 30, 20);
#if WITH_QR
	check_box("qr a 3 4 50 tap=a", 3, 4, 53, 54);
#endif
#if WITH_TEXT
	/* DejaVu Sans has lines of 2384/2048 em. */
	check_box("text . 5 6 red size=12 width=50 tap=a", 5, 6, 55, 20);
#endif
}

static void the_topmost_shown_name_wins(void)
{
	struct stage stage;

	stage_init(&stage, 20, 20);
	CU_ASSERT(taps(&stage, 5, 5, NULL));
	stage_draw(&stage, "rect 0 0 20 20 red tap=under\n"
			   "rect 0 0 10 10 red tap=over if=${shown}\n"
			   "rect 0 0 10 10 red tap=${name}\n"
			   "rect 0 0 20 20 blue\n");
	CU_ASSERT(taps(&stage, 5, 5, "under"));
	REQUIRE(scanout_scene_set(stage.scene, "shown", "y", NULL) && stage_paint(&stage));
	CU_ASSERT(taps(&stage, 5, 5, "over") && taps(&stage, 15, 5, "under"));
	REQUIRE(scanout_scene_set(stage.scene, "name", "café 2", NULL) && stage_paint(&stage));
	CU_ASSERT(taps(&stage, 5, 5, "café 2"));
	stage_finish(&stage);
}

static void a_name_is_one_line_of_plain_text(void)
{
	struct stage stage;

	stage_init(&stage, 20, 20);
	REQUIRE(scanout_scene_set(stage.scene, "name", "\r\x1b[\x7f\xc2\x85\xe2\x80\xa8\x9bz",
				  NULL));
	stage_draw(&stage, "rect 0 0 20 20 red tap=\"a\\nb${name}\"");
	CU_ASSERT(taps(&stage, 5, 5, "a?b??[????z"));
	stage_finish(&stage);
}

static void each_cell_has_a_name_and_a_box(void)
{
	struct scanout_rect box = { 0 };
	struct stage stage;

	stage_init(&stage, 40, 20);
	stage_draw(&stage, "set k.count 3\nset k.0 x\nset k.1 y\nset k.2 z\nset k.3 gone\n"
			   "group 0 0 100% 100% tap=pad unless=${off}\n"
			   "group -5 0 40 20 each=k rows=2 columns=2 tap=${item}\n"
			   "pixel 9 9 red tap=dot-${item}\nend\nend");
	CU_ASSERT(taps(&stage, 0, 0, "x") && taps(&stage, 15, 0, "y") && taps(&stage, 0, 10, "z"));
	CU_ASSERT(taps(&stage, 24, 9, "dot-y") && taps(&stage, 15, 10, "pad"));
	CU_ASSERT(view_tap(stage.view, 0, 10, &box) &&
		  rect_equal(box, (struct scanout_rect){ -5, 10, 20, 10 }));
	REQUIRE(scanout_scene_set(stage.scene, "off", "y", NULL) && stage_paint(&stage));
	CU_ASSERT(taps(&stage, 0, 0, NULL) && taps(&stage, 24, 9, NULL));
	stage_finish(&stage);
}

const CU_TestInfo tests[] = {
	TEST(the_whole_box_takes_taps_whatever_it_paints),
	TEST(the_topmost_shown_name_wins),
	TEST(each_cell_has_a_name_and_a_box),
	TEST(a_name_is_one_line_of_plain_text),
	CU_TEST_INFO_NULL,
};
