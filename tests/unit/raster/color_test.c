// SPDX-License-Identifier: MIT
/* Tests of the colour spaces against published values. */
#include <math.h>

#include <scanout/color.h>

#include "tests/unit/support/test.h"

#define CHECK_RGB(color, rgb)                                                             \
	CHECK(scanout_color_to_argb(color) == (0xff000000 | (rgb)), "%s is %08x", #color, \
	      scanout_color_to_argb(color))

static void packing_puts_each_channel_in_its_place(void)
{
	struct scanout_color color = scanout_color_from_argb(0x11223344);

	CU_ASSERT(color.a == 0x11 && color.r == 0x22 && color.g == 0x33 && color.b == 0x44);
	CU_ASSERT_EQUAL(scanout_color_to_argb(scanout_rgba(1, 2, 3, 4)), 0x04010203);
	CU_ASSERT_EQUAL(scanout_color_to_colorref(color), 0x443322);
	CHECK_RGB(scanout_color_from_colorref(0x01443322), 0x223344);
}

/* The named colours of CSS. */
static void hsv_gives_the_published_colours(void)
{
	CHECK_RGB(scanout_color_from_hsv(0, 1, 1), 0xff0000);
	CHECK_RGB(scanout_color_from_hsv(60, 1, 0.5), 0x808000);
	CHECK_RGB(scanout_color_from_hsv(180, 1, 0.5), 0x008080);
	CHECK_RGB(scanout_color_from_hsv(270, 2.0 / 3, 0.6), 0x663399);
	CHECK_RGB(scanout_color_from_hsv(38.8, 1, 1), 0xffa500);
	CHECK_RGB(scanout_color_from_hsv(-120, 7, 1), 0x0000ff);
	CHECK_RGB(scanout_color_from_hsv(840, 1, INFINITY), 0x00ff00);
	CHECK_RGB(scanout_color_from_hsv(NAN, 1, 1), 0xff0000);
	CHECK_RGB(scanout_color_from_hsv(90, NAN, 0.753), 0xc0c0c0);
}

static void cmy_is_the_complement(void)
{
	CHECK_RGB(scanout_color_from_cmy(0, 1, 1), 0xff0000);
	CHECK_RGB(scanout_color_from_cmy(0.6, 0.8, 0.4), 0x663399);
	CHECK_RGB(scanout_color_from_cmy(NAN, 2, -1), 0xff00ff);
}

/* The white and the primaries of sRGB, and greys on both parts of its curve. */
static void xyy_gives_the_published_colours(void)
{
	CHECK_RGB(scanout_color_from_xyy(0.3127, 0.3290, 1), 0xffffff);
	CHECK_RGB(scanout_color_from_xyy(0.64, 0.33, 0.2126), 0xff0000);
	CHECK_RGB(scanout_color_from_xyy(0.30, 0.60, 0.7152), 0x00ff00);
	CHECK_RGB(scanout_color_from_xyy(0.15, 0.06, 0.0722), 0x0000ff);
	CHECK_RGB(scanout_color_from_xyy(0.3127, 0.3290, 0.18), 0x767676);
	CHECK_RGB(scanout_color_from_xyy(0.3127, 0.3290, 0.001), 0x030303);
	CHECK_RGB(scanout_color_from_xyy(0.3, 0, 1), 0x000000);
	CHECK_RGB(scanout_color_from_xyy(0.3, 0.3, NAN), 0x000000);
}

static bool near(double a, double b)
{
	return fabs(a - b) < 0.0001;
}

static bool xyy_is(uint32_t rgb, double x, double y, double luminance)
{
	struct scanout_xyy got = scanout_color_to_xyy(scanout_color_from_argb(rgb));

	return near(got.x, x) && near(got.y, y) && near(got.luminance, luminance);
}

static bool hsv_is(uint32_t rgb, double hue, double saturation, double value)
{
	struct scanout_hsv got = scanout_color_to_hsv(scanout_color_from_argb(rgb));

	return near(got.hue, hue) && near(got.saturation, saturation) && near(got.value, value);
}

static void the_inverses_give_the_published_numbers(void)
{
	struct scanout_cmy inks = scanout_color_to_cmy(scanout_rgb(0x66, 0x33, 0x99));

	CU_ASSERT(near(inks.cyan, 0.6) && near(inks.magenta, 0.8) && near(inks.yellow, 0.4));
	CU_ASSERT(hsv_is(0x663399, 270, 2.0 / 3, 0.6));
	CU_ASSERT(hsv_is(0xff00ff, 300, 1, 1));
	CU_ASSERT(hsv_is(0x008080, 180, 1, 0.502));
	CU_ASSERT(hsv_is(0x000000, 0, 0, 0));
	CU_ASSERT(xyy_is(0xff0000, 0.64, 0.33, 0.2126));
	CU_ASSERT(xyy_is(0x00ff00, 0.30, 0.60, 0.7152));
	CU_ASSERT(xyy_is(0x0000ff, 0.15, 0.06, 0.0722));
	CU_ASSERT(xyy_is(0x808080, 0.3127, 0.3290, 0.2159));
	CU_ASSERT(xyy_is(0x000000, 0.3127, 0.3290, 0));
}

static void there_and_back_changes_no_colour(void)
{
	for (uint32_t rgb = 0; rgb <= 0xffffff; rgb += 771) {
		struct scanout_color color = scanout_color_from_argb(rgb);
		struct scanout_hsv hsv = scanout_color_to_hsv(color);
		struct scanout_cmy cmy = scanout_color_to_cmy(color);
		struct scanout_xyy xyy = scanout_color_to_xyy(color);

		REQUIRE(CHECK_RGB(scanout_color_from_hsv(hsv.hue, hsv.saturation, hsv.value), rgb));
		REQUIRE(CHECK_RGB(scanout_color_from_cmy(cmy.cyan, cmy.magenta, cmy.yellow), rgb));
		REQUIRE(CHECK_RGB(scanout_color_from_xyy(xyy.x, xyy.y, xyy.luminance), rgb));
	}
}

const CU_TestInfo tests[] = {
	TEST(packing_puts_each_channel_in_its_place),
	TEST(hsv_gives_the_published_colours),
	TEST(cmy_is_the_complement),
	TEST(xyy_gives_the_published_colours),
	TEST(the_inverses_give_the_published_numbers),
	TEST(there_and_back_changes_no_colour),
	CU_TEST_INFO_NULL,
};
