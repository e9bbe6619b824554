// SPDX-License-Identifier: MIT
/* A short scene cannot cost much, and one bad line spoils no other. */
#include <stdio.h>
#include <string.h>

#include "tests/unit/scene/stage.h"
#include "text/built_in.h"

/* This many of the longest value make 16 MiB. */
#define LONG_VALUES 256

static void set_long_value(struct stage *stage)
{
	static char value[SCANOUT_MAX_LINE + 1];

	memset(value, 'x', SCANOUT_MAX_LINE);
	REQUIRE(scanout_scene_set(stage->scene, "long", value, NULL));
}

static void all_variables_together_have_a_limit(void)
{
	struct stage stage;
	char line[64];
	int count = 0;

	stage_init(&stage, 4, 4);
	set_long_value(&stage);
	do
		snprintf(line, sizeof(line), "set v%d ${long}\npresent\n", ++count);
	while (count < 2 * LONG_VALUES && stage_feed(&stage, line));
	CU_ASSERT(count == LONG_VALUES && stage.error.code == SCANOUT_ERROR_LIMIT);
	CU_ASSERT(!scanout_scene_set(stage.scene, "more", "x", NULL));
	CU_ASSERT(stage_feed(&stage, "set v1 \"\"\npresent\n"));
	for (int i = 0; i < 2 * LONG_VALUES; i++)
		CU_ASSERT(stage_feed(&stage, "set v1 ${long}\npresent\nset v1 \"\"\npresent\n"));
	stage_finish(&stage);
}

static void one_value_in_many_statements_has_a_limit(void)
{
	static const char line[] = "pixel 0 0 red if=${long}\n";
	struct stage stage;

	stage_init(&stage, 4, 4);
	for (int i = 0; i < 2 * LONG_VALUES; i++)
		REQUIRE(stage_feed(&stage, line));
	REQUIRE(stage_feed(&stage, "pixel 1 1 blue\npresent\n"));
	set_long_value(&stage);
	CU_ASSERT(!stage_paint(&stage) && strstr(stage.error.message, "test:257: "));
	CU_ASSERT(rgb_at(stage.canvas, 1, 1) == 0xff);

	CU_ASSERT(stage_feed(&stage, "background black\n"));
	for (int i = 0; i < LONG_VALUES; i++)
		CU_ASSERT(stage_feed(&stage, line));
	CU_ASSERT(!stage_feed(&stage, line) && stage.error.code == SCANOUT_ERROR_LIMIT);
	CU_ASSERT(stage_feed(&stage, "present\n") && stage_feed(&stage, line));
	stage_finish(&stage);
}

static void dropped_lines_are_counted(void)
{
	struct stage stage;

	stage_init(&stage, 4, 4);
	CU_ASSERT(!stage_feed(&stage, "\x80 bad\n"));
	CU_ASSERT(!stage_feed(&stage, "wrong\r\n# three\r\npixel 0"));
	CU_ASSERT_PTR_NOT_NULL(strstr(stage.error.message, "test:2: "));
	CU_ASSERT(stage_feed(&stage, " 0 red\n"));
	CU_ASSERT(!stage_feed(&stage, "wrong\n") && strstr(stage.error.message, "test:5: "));
	stage_finish(&stage);
}

#if WITH_TEXT
static void an_attached_font_may_have_any_name(void)
{
	struct stage attached, built_in;

	stage_init(&attached, 60, 20);
	stage_init(&built_in, 60, 20);
	REQUIRE(scanout_scene_attach(attached.scene, "brand", built_in_font, built_in_font_size,
				     NULL));
	stage_draw(&attached, "text Menu 0 0 white size=16 font=brand");
	stage_draw(&built_in, "text Menu 0 0 white size=16");
	CU_ASSERT(lit_box(attached.canvas).width &&
		  canvases_equal(attached.canvas, built_in.canvas));
	/* A fallback to the usual font would give those pixels too, but not this error. */
	REQUIRE(scanout_scene_attach(built_in.scene, "brand", built_in_font, 100, NULL));
	REQUIRE(stage_feed(&built_in, "text Menu 0 0 white font=brand\npresent\n"));
	CU_ASSERT(!stage_paint(&built_in));
	stage_finish(&attached);
	stage_finish(&built_in);
}
#endif

const CU_TestInfo tests[] = {
	TEST(all_variables_together_have_a_limit),
	TEST(one_value_in_many_statements_has_a_limit),
	TEST(dropped_lines_are_counted),
#if WITH_TEXT
	TEST(an_attached_font_may_have_any_name),
#endif
	CU_TEST_INFO_NULL,
};
