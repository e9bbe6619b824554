// SPDX-License-Identifier: MIT
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "raster/rect.h"
#include "scene/scene.h"
#include "tests/unit/scene/stage.h"

static void lengths_and_anchors_place_a_box(void)
{
	static const struct {
		const char *text;
		struct scanout_rect box;
	} cases[] = {
		{ "rect 10 20 30 40 red", { 10, 20, 30, 40 } },
		{ "rect 10% 20% 30% 40% red", { 20, 20, 60, 40 } },
		{ "rect 100%-20 50%+1 -10%+25 1e1 red", { 180, 51, 5, 10 } },
		{ "rect 0.4 0.5 1 1.1 red", { 0, 1, 1, 1 } },
		{ "rect 50% 50% 20 10 red anchor=center", { 90, 45, 20, 10 } },
		{ "rect anchor=bottom-right 100% 100% 20 10 red", { 180, 90, 20, 10 } },
		{ "rect 50 50 20 10 red anchor=left anchor=TOP", { 40, 50, 20, 10 } },
		{ "rect -1e300 -5 2e300 10 red", { 0, 0, 200, 5 } },
		{ "rect 10 10 -5 5 red", { 0 } },
		{ "pixel 3.9 4.9 red", { 3, 4, 1, 1 } },
		{ "pixel -0.5 0 red", { 0 } },
		{ "line 0.999 0 0.999 3 red", { 1, 0, 1, 3 } },
		{ "line 1 1 5 1 red last=yes", { 1, 1, 5, 1 } },
		{ "line -1e300 7 1e300 7 red", { 0, 7, 200, 1 } },
		{ "polyline 1 1 5 1 5 9 red", { 1, 1, 5, 8 } },
		{ "rect 1 1 5 5 red\nbackground black\npixel 9 9 red", { 9, 9, 1, 1 } },
		{ "pixel 1 1 red\nbackground blue if=${unset}", { 1, 1, 1, 1 } },
		{ "rect ${unset} ${unset}% 100%-${unset} 2 red", { 0, 0, 200, 2 } },
		{ "rect \"100% - 20\" 0 1 1 red", { 180, 0, 1, 1 } },
		{ "rect -${unset}%+5 -${unset}+3 1 1 red", { 5, 3, 1, 1 } },
		{ "progress 0 0 9 1 red value=-${unset} track=blue", { 0, 0, 9, 1 } },
		{ "rect 100%-${unset}-20 10-${unset}+3 1 1 red", { 180, 13, 1, 1 } },
		{ "rect 5${unset} ${unset}5 1 1 red", { 5, 5, 1, 1 } },
		{ "qr hello 0 0 ${unset}", { 0 } },
		{ "set x -5\nrect 10-${x} 0 1 1 red if=${x}", { 15, 0, 1, 1 } },
		{ "rect 0 0 ${w} 1 red\nset w 7", { 0, 0, 7, 1 } },
		{ "set w 7\nset w 9 if=${unset}\nrect 0 0 ${w} 1 red", { 0, 0, 7, 1 } },
	};

	for (size_t i = 0; i < ARRAY_SIZE(cases); i++) {
		struct scanout_rect box;
		struct stage stage;

		stage_init(&stage, 200, 100);
		stage_draw(&stage, cases[i].text);
		box = lit_box(stage.canvas);
		CHECK(rect_equal(box, cases[i].box), "%s lit %d,%d %dx%d", cases[i].text, box.x,
		      box.y, box.width, box.height);
		stage_finish(&stage);
	}
}

static void an_unset_variable_is_0_inside_a_colour(void)
{
	struct stage stage;

	stage_init(&stage, 3, 1);
	stage_draw(&stage, "pixel 0 0 rgb(${r}, ${g} ,255)\n"
			   "pixel 1 0 hsv(${h},100%,100%)\n"
			   "pixel 2 0 cmy(100%,${m}%,${y}%)\n");
	CU_ASSERT_EQUAL(rgb_at(stage.canvas, 0, 0), 0x0000ff);
	CU_ASSERT_EQUAL(rgb_at(stage.canvas, 1, 0), 0xff0000);
	CU_ASSERT_EQUAL(rgb_at(stage.canvas, 2, 0), 0x00ffff);
	stage_finish(&stage);
}

static void quotes_and_escapes_make_one_word(void)
{
	static const char *const cases[][2] = {
		{ "set v \"a  b\"", "a  b" },
		{ "set v a\"  \"b # note", "a  b" },
		{ "set v \"\"", "" },
		{ "set v \"a # b\" #", "a # b" },
		{ "set v #fff", "#fff" },
		{ "set v f( a (b) \")\" )", "f( a (b) ) )" },
		{ "set v :)", ":)" },
		{ "set v \"\\\" \\\\ \\n \\${x} \\t\"", "\" \\ \n ${x} \\t" },
		{ "set v C:\\new", "C:\\new" },
		{ "set v $5", "$5" },
		{ "set v a=b", "a=b" },
		{ "set v if=b", "if=b" },
		{ "set x \"\\${y} \\\" # \"\nset y no\nset v <${x}>", "<${y} \" # >" },
	};

	for (size_t i = 0; i < ARRAY_SIZE(cases); i++) {
		struct stage stage;
		const char *value;

		stage_init(&stage, 1, 1);
		stage_draw(&stage, cases[i][0]);
		value = variables_get(&stage.scene->variables, "v", false);
		CHECK(value && !strcmp(value, cases[i][1]), "%s gave %s", cases[i][0], value);
		stage_finish(&stage);
	}
}

static void a_value_is_never_syntax(void)
{
	struct stage stage;

	stage_init(&stage, 8, 8);
	stage_draw(&stage, "rect 4 4 2 2 ${color}");
	REQUIRE(scanout_scene_set(stage.scene, "color", "red anchor=center", NULL));
	CU_ASSERT_FALSE(stage_paint(&stage));
	CU_ASSERT_PTR_NOT_NULL(strstr(stage.error.message, "test:1: 'red anchor=center' is not a"));
	CU_ASSERT(rect_is_empty(lit_box(stage.canvas)));
	stage_finish(&stage);
}

static void a_wrong_line_is_named_with_its_cause(void)
{
	static const char *const cases[][2] = {
		{ "lien 0 0 1 1 red", "did you mean 'line'?" },
		{ "rectangle 0 0 1 1 red", "did you mean 'rect'?" },
		{ "// a comment", "a comment starts with #" },
		{ "rect 0 0 1 red", "write rect X Y W H COLOR" },
		{ "polyline 0 0 1 1 2 red", "a word is missing" },
		{ "pixel 0 0 red blue", "'blue' is a word too many" },
		{ "pixel 0 0 red #note", "needs a space" },
		{ "text hello world 0 0 #fff", "put \"quotes\" around" },
		{ "image my logo.png 0 0", "put \"quotes\" around" },
		{ "pixel 0 0 rgb(,0,0)", "is not a colour" },
		{ "rect 0 0 1 1 red ancor=top", "did you mean 'anchor'?" },
		{ "noise 0 0 1 1 colour=red", "it takes seed, opacity, tap, if" },
		{ "rect 0 0 1 1 red anchor=middle", "'middle' is not one of: top-left," },
		{ "pixel 1,5 0 red", "'1,5' is not a length" },
		{ "pixel nan 0 red", "'nan' is not a length" },
		{ "pixel 0x10 0 red", "'0x10' is not a length" },
		{ "pixel 1e308+1e308 0 red", "is not a length" },
		{ "pixel 0 \"\" red", "'' is not a length" },
		{ "pixel 0 0 rde if=${hidden}", "did you mean 'red'?" },
		{ "noise 0 0 1 1 seed=1.5", "not a whole number" },
		{ "image a.png 0 0 opacity=50", "'50' is not from 0 to 1" },
		{ "image a.png 0 0 size=10", "is not a size" },
		{ "image a.png 0 0 crop=1,2,3", "is not X,Y,W,H" },
		{ "image \"a.png 0 0", "a closing \" is missing" },
		{ "background rgb(1,2,3", "a closing ) is missing" },
		{ "set a b c", "quotes around" },
		{ "set a! b", "cannot name a variable" },
		{ "pixel ${x 0 red", "write ${name}" },
		{ "${verb} 0 0 red", "never with a variable" },
		{ "present now", "too many" },
	};

	for (size_t i = 0; i < ARRAY_SIZE(cases); i++) {
		struct stage stage;

		stage_init(&stage, 1, 1);
		CHECK(stage_feed(&stage, "# one\r\n\r") && stage_feed(&stage, cases[i][0]) &&
			      !stage_feed(&stage, "\n") &&
			      !strncmp(stage.error.message, "test:3: ", 8) &&
			      strstr(stage.error.message, cases[i][1]),
		      "%s gave \"%s\"", cases[i][0], stage.error.message);
		stage_finish(&stage);
	}
}

static void text_may_be_cut_anywhere_and_saved_anyhow(void)
{
	static const char messy[] = "\xef\xbb\xbf"
				    "BACKGROUND\tNavy # sky\r\n\r\n#note\r\n  Rect 1 1\xc2\xa0"
				    "5 3 RGB(255, 0, 0) Anchor=Top-Left\rline 0 0 8 8 #FFF #";
	struct stage clean, stage;

	stage_init(&clean, 8, 8);
	stage_draw(&clean, "background navy\nrect 1 1 5 3 red\nline 0 0 8 8 white\n");
	for (size_t cut = 0; cut < sizeof(messy); cut++) {
		stage_init(&stage, 8, 8);
		REQUIRE(scanout_scene_feed(stage.scene, messy, cut, NULL));
		stage_draw(&stage, messy + cut);
		CHECK(canvases_equal(stage.canvas, clean.canvas), "cut at %zu", cut);
		stage_finish(&stage);
	}
	stage_finish(&clean);
}

static void a_line_has_a_limit_and_the_next_is_still_read(void)
{
	char *line = calloc(1, SCANOUT_MAX_LINE + 1);
	struct stage stage;

	REQUIRE(line);
	stage_init(&stage, 1, 1);
	memset(line, '#', SCANOUT_MAX_LINE);
	CU_ASSERT(stage_feed(&stage, line) && stage_feed(&stage, "\n") && stage_feed(&stage, line));
	CU_ASSERT_FALSE(stage_feed(&stage, "#"));
	CU_ASSERT_EQUAL(stage.error.code, SCANOUT_ERROR_LIMIT);
	stage_draw(&stage, "the rest of it\npixel 0 0 red");
	CU_ASSERT_EQUAL(rgb_at(stage.canvas, 0, 0), 0xff0000);

	/* The most words that a line can hold. */
	for (size_t i = 0; i < SCANOUT_MAX_LINE; i++)
		line[i] = i % 2 ? ' ' : 'x';
	CU_ASSERT(stage_feed(&stage, line) && !stage_feed(&stage, "\n"));
	stage_finish(&stage);
	free(line);
}

static void statements_have_a_limit_until_the_next_background(void)
{
	struct stage stage;
	int taken = 0;

	stage_init(&stage, 1, 1);
	REQUIRE(stage_feed(&stage, "background red\n"));
	while (taken <= SCANOUT_MAX_STATEMENTS && stage_feed(&stage, "pixel 0 0 #fff\n"))
		taken++;
	CU_ASSERT_EQUAL(taken, SCANOUT_MAX_STATEMENTS);
	CU_ASSERT_EQUAL(stage.error.code, SCANOUT_ERROR_LIMIT);
	CU_ASSERT(stage_feed(&stage, "background red\npixel 0 0 #fff\n"));
	stage_finish(&stage);
}

const CU_TestInfo tests[] = {
	TEST(lengths_and_anchors_place_a_box),
	TEST(an_unset_variable_is_0_inside_a_colour),
	TEST(quotes_and_escapes_make_one_word),
	TEST(a_value_is_never_syntax),
	TEST(a_wrong_line_is_named_with_its_cause),
	TEST(text_may_be_cut_anywhere_and_saved_anyhow),
	TEST(a_line_has_a_limit_and_the_next_is_still_read),
	TEST(statements_have_a_limit_until_the_next_background),
	CU_TEST_INFO_NULL,
};
