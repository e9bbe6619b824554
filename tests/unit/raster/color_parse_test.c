// SPDX-License-Identifier: MIT
/* Tests of colour notations, and of the errors for bad ones. */
#include <string.h>

#include <scanout/color.h>

#include "base/error.h"
#include "tests/unit/support/test.h"

static void reads_every_notation(void)
{
	static const struct {
		const char *text;
		uint32_t argb;
	} cases[] = {
		{ "#f80", 0xffff8800 },
		{ "#f808", 0x88ff8800 },
		{ "#1A2b3C", 0xff1a2b3c },
		{ "#1a2b3c4d", 0x4d1a2b3c },
		{ "RebeccaPurple", 0xff663399 },
		{ "green", 0xff008000 },
		{ "transparent", 0 },
		{ "rgb(255,0,1)", 0xffff0001 },
		{ "RGB( 1 , 2 , 3 )", 0xff010203 },
		{ "rgb(100% 20% 0%)", 0xffff3300 },
		{ "rgba(1,2,3,0.2)", 0x33010203 },
		{ "hsv(120,100%,50%)", 0xff008000 },
		{ "hsv(-120,1,1)", 0xff0000ff },
		{ "cmy(0%,100%,100%)", 0xffff0000 },
		{ "xyY(0.3127,0.329,1)", 0xffffffff },
		{ "XYY(0.64,0.33,0.2126)", 0xffff0000 },
		{ "bgi(0)", 0xff000000 },
		{ "bgi(6)", 0xffaa5500 },
		{ "bgi(7)", 0xffaaaaaa },
		{ "bgi(9)", 0xff5555ff },
		{ "bgi(14)", 0xffffff55 },
	};

	for (size_t i = 0; i < ARRAY_SIZE(cases); i++) {
		struct scanout_color color = { 0 };

		CHECK(scanout_color_parse(cases[i].text, &color, NULL) &&
			      scanout_color_to_argb(color) == cases[i].argb,
		      "%s gave %08x", cases[i].text, scanout_color_to_argb(color));
	}
}

static void refuses_the_rest_with_advice(void)
{
	static const char *const cases[][2] = {
		{ "", "CSS name" },
		{ "#", "#rrggbb" },
		{ "#12345", "#rrggbb" },
		{ "#0x123456", "#rrggbb" },
		{ "#-12", "#rrggbb" },
		{ "ff8800", "'#ff8800'" },
		{ "bleu", "'blue'" },
		{ "rgb(256,0,0)", "0 to 255" },
		{ "rgb(1,2)", "rgb(255,0,0)" },
		{ "rgb(1,2,3,4)", "rgb(255,0,0)" },
		{ "rgb(1,2,3)x", "rgb(255,0,0)" },
		{ "rgb(1.2.3,4)", "rgb(255,0,0)" },
		{ "rgb(nan,0,0)", "rgb(255,0,0)" },
		{ "hsv(120,100,50)", "100%" },
		{ "hsv(1e999,1,1)", "100%" },
		{ "bgi(16)", "0 to 15" },
		{ "bgi(1.5)", "whole" },
	};

	for (size_t i = 0; i < ARRAY_SIZE(cases); i++) {
		struct scanout_color color = { 1, 2, 3, 4 };
		struct scanout_error error = { 0 };

		CHECK(!scanout_color_parse(cases[i][0], &color, &error) &&
			      strstr(error.message, cases[i][1]),
		      "%s gave \"%s\"", cases[i][0], error.message);
		CU_ASSERT_EQUAL(scanout_color_to_argb(color), 0x04010203);
	}
}

static void messages_cannot_drive_a_terminal(void)
{
	struct scanout_error error;

	error_set(&error, SCANOUT_ERROR_INVALID, "%s", "a\n\033[2J\xc2\x9b\xff\xed\xa0\x80 Grüße");
	CU_ASSERT_STRING_EQUAL(error.message, "a??[2J????? Grüße");
}

const CU_TestInfo tests[] = {
	TEST(reads_every_notation),
	TEST(refuses_the_rest_with_advice),
	TEST(messages_cannot_drive_a_terminal),
	CU_TEST_INFO_NULL,
};
