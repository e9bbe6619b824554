// SPDX-License-Identifier: MIT
/* Tests of text layout, measurement and drawing. */
#include <stdlib.h>
#include <string.h>

#include <scanout/scanout.h>

#include "tests/unit/support/test.h"

#if WITH_TEXT

#include <math.h>
#include <stdio.h>
#include <unistd.h>

#include "raster/rect.h"
#include "text/built_in.h"
#include "text/fonts.h"
#include "text/unicode.h"

#define WIDTH  700
#define HEIGHT 300

#define OPTIONS(...) (&(struct scanout_text_options){ __VA_ARGS__ })

static struct scanout_fonts *open_fonts(void)
{
	struct scanout_fonts *fonts = scanout_fonts_create(NULL);

	REQUIRE(fonts);
	return fonts;
}

static struct scanout_text *lay_out(struct scanout_fonts *fonts, const char *string,
				    const struct scanout_text_options *options)
{
	struct scanout_text *text = scanout_text_create(fonts, string, options, NULL);

	REQUIRE(text);
	return text;
}

static struct scanout_text_metrics measure(const char *string,
					   const struct scanout_text_options *options)
{
	struct scanout_fonts *fonts = open_fonts();
	struct scanout_text *text = lay_out(fonts, string, options);
	struct scanout_text_metrics metrics = scanout_text_measure(text);

	scanout_text_destroy(text);
	scanout_fonts_destroy(fonts);
	return metrics;
}

static struct scanout_canvas *drawn(const struct scanout_text *text, int x, int y, int clip_side)
{
	struct scanout_canvas *canvas =
		scanout_canvas_create(WIDTH, HEIGHT, SCANOUT_FORMAT_XRGB8888, NULL);
	struct scanout_rect clip = { 0, 0, clip_side * 3, clip_side };

	REQUIRE(canvas);
	for (clip.y = 0; clip.y < HEIGHT; clip.y += clip.height)
		for (clip.x = 0; clip.x < WIDTH; clip.x += clip.width) {
			scanout_canvas_set_clip(canvas, &clip);
			scanout_draw_text(canvas, text, x, y, scanout_rgb(255, 255, 255));
		}
	return canvas;
}

static struct scanout_rect lit_part(const struct scanout_canvas *canvas)
{
	struct scanout_rect lit = { 0 };

	for (int y = 0; y < HEIGHT; y++)
		for (int x = 0; x < WIDTH; x++)
			if (scanout_canvas_get_pixel(canvas, x, y).g)
				lit = rect_union(lit, (struct scanout_rect){ x, y, 1, 1 });
	return lit;
}

/* Destroys both canvases. */
static bool are_equal_and_not_blank(struct scanout_canvas *a, struct scanout_canvas *b)
{
	bool equal = !rect_is_empty(lit_part(a));

	for (int y = 0; y < HEIGHT; y++)
		for (int x = 0; x < WIDTH; x++)
			equal &= scanout_canvas_get_pixel(a, x, y).g ==
				 scanout_canvas_get_pixel(b, x, y).g;
	scanout_canvas_destroy(a);
	scanout_canvas_destroy(b);
	return equal;
}

static void clipped_equals_unclipped(void)
{
	static const double sizes[] = { 7, 13.5, 40, 200, 900, 8192 };
	struct scanout_fonts *fonts = open_fonts();

	for (size_t i = 0; i < ARRAY_SIZE(sizes); i++) {
		struct scanout_text *text =
			lay_out(fonts, "@Wj\u0323\tمرحبا\nÅg", OPTIONS(.size = sizes[i]));
		int x = -(int)(sizes[i] / 12), y = -(int)(sizes[i] / 2);

		CHECK(are_equal_and_not_blank(drawn(text, x, y, WIDTH),
					      drawn(text, x, y, random_int(5, 40))),
		      "at size %g", sizes[i]);
		scanout_text_destroy(text);
	}
	scanout_fonts_destroy(fonts);
}

static void random_string(char *string, size_t pieces)
{
	/* NOLINTBEGIN(misc-misleading-bidirectional): unbalanced controls are the point. */
	static const char *const choice[] = { "j",	"W",	 "fi",	   " ",	     " ",
					      "\n",	"\t",	 "\u0301", "\u0323", "\u0644\u0627",
					      "\u05e9", "(",	 ")",	   "12",     "-",
					      "\xff",	"\x1b",	 "\u200d", "\u202e", "\u2067",
					      "\u2069", "\u200b" };
	/* NOLINTEND(misc-misleading-bidirectional) */

	string = stpcpy(string, "x");
	while (pieces--)
		string = stpcpy(string, choice[random_int(0, ARRAY_SIZE(choice) - 1)]);
}

static void measured_ink_is_what_is_drawn(void)
{
	struct scanout_fonts *fonts = open_fonts();

	for (int i = 0; i < 200; i++) {
		struct scanout_text_options options = {
			.size = random_int(60, 160) / 10.0,
			.width = i % 2 * random_int(40, 200),
			.align = (enum scanout_align)random_int(0, SCANOUT_ALIGN_RIGHT),
		};
		struct scanout_rect ink, lit;
		struct scanout_canvas *canvas;
		struct scanout_text *text;
		char string[64];

		random_string(string, 10);
		text = lay_out(fonts, string, &options);
		ink = scanout_text_measure(text).ink;
		canvas = drawn(text, 9 - ink.x, 9 - ink.y, WIDTH);
		lit = lit_part(canvas);
		ink.x = ink.y = 9;
		/* An outline can reach into a pixel too little to light it. */
		CHECK(rect_equal(rect_union(ink, lit), ink) && lit.width >= ink.width - 2 &&
			      lit.height >= ink.height - 2,
		      "case %d: %dx%d measured, %dx%d lit", i, ink.width, ink.height, lit.width,
		      lit.height);
		scanout_canvas_destroy(canvas);
		scanout_text_destroy(text);
	}
	scanout_fonts_destroy(fonts);
}

/* DejaVu Sans has 2048 units to the em, so at that size these are the figures in its tables. */
static void metrics_are_the_fonts_own(void)
{
	struct scanout_text_metrics h = measure("H", OPTIONS(.size = 2048));
	struct scanout_text_metrics lines = measure("H\n\nHH\tH", OPTIONS(.size = 2048));

	CU_ASSERT(h.width == 1540 && h.baseline == 1901 && h.height == 1901 + 483);
	CU_ASSERT(h.ink.height == 1493 && h.ink.y + h.ink.height == h.baseline);
	CU_ASSERT(lines.lines == 3 && lines.height == 3 * h.line_height);
	CU_ASSERT(lines.width == 8 * 651 + 1540);
	CU_ASSERT(measure("", NULL).height == 19 && rect_is_empty(measure(" ", NULL).ink));
	/* With each advance rounded to whole pixels, this would be 60. */
	CU_ASSERT(measure("iiiiiiiiiiiiiiiiiiii", OPTIONS(.size = 9)).width ==
		  (int)ceil(20 * 9 * 569 / 2048.0));
}

static void wraps_where_it_should(void)
{
	static const struct {
		const char *string, *widest, *wrapped;
	} cases[] = {
		{ "one two six ten", "one two", "one two\nsix ten" },
		{ "one    two", "one  ", "one\ntwo" },
		{ "a well-known", "a well-kn", "a well-\nknown" },
		{ "at -5", "at -", "at\n-5" },
		{ "a 10\u00a0kg", "a 10 k", "a\n10\u00a0kg" },
		{ "a 0000000 b", "000", "a\n000\n000\n0 b" },
		{ "00x\u0323\u030200", "00x", "00x\u0323\u0302\n00" },
		{ "0\u200b000", "000", "0\n000" },
		{ "ab\tcd\tef", "ab\tcd", "ab\tcd\nef" },
		{ "WM", "i", "W\nM" },
		{ "00\u00ad000", "0000", "00-\n000" },
		{ "0 00\u00ad0", "0 00", "0\n000" },
		{ "ab.org/menu", "ab.org/me", "ab.org/\nmenu" },
	};
	struct scanout_fonts *fonts = open_fonts();

	for (size_t i = 0; i < ARRAY_SIZE(cases); i++) {
		int width = measure(cases[i].widest, NULL).width;
		struct scanout_text *got = lay_out(fonts, cases[i].string, OPTIONS(.width = width));
		struct scanout_text *expected = lay_out(fonts, cases[i].wrapped, NULL);

		CHECK(are_equal_and_not_blank(drawn(got, 0, 0, WIDTH),
					      drawn(expected, 0, 0, WIDTH)),
		      "%s", cases[i].string);
		scanout_text_destroy(got);
		scanout_text_destroy(expected);
	}
	scanout_fonts_destroy(fonts);
}

static bool may_break_between(uint32_t before, uint32_t after)
{
	bool *breaks = find_line_breaks((uint32_t[]){ before, after }, 2), allowed;

	REQUIRE(breaks);
	allowed = breaks[1];
	free(breaks);
	return allowed;
}

static void korean_wraps_at_spaces(void)
{
	CU_ASSERT(!may_break_between(U'한', U'글'));
}

static void japanese_wraps_between_characters_but_keeps_its_punctuation(void)
{
	CU_ASSERT(may_break_between(U'日', U'本') && may_break_between(U'。', U'あ'));
	CU_ASSERT(!may_break_between(U'す', U'。') && !may_break_between(U'し', U'」'));
	CU_ASSERT(!may_break_between(U'「', U'折') && !may_break_between(U'キ', U'ャ'));
	/* At spaces alone, "a" would have a line to itself and there would be three. */
	CU_ASSERT(measure("a 日本語日本語日", OPTIONS(.width = measure("a 日本語日", NULL).width))
			  .lines == 2);
}

static void the_cache_stays_bounded(void)
{
	struct scanout_fonts *fonts = open_fonts();
	struct scanout_text *first = lay_out(fonts, "first", NULL);
	struct scanout_canvas *before = drawn(first, 0, 0, WIDTH);
	size_t most = 0;

	for (int size = 10; size < 700; size += 5) {
		struct scanout_text *text = lay_out(fonts, "@W\n%", OPTIONS(.size = size));

		scanout_canvas_destroy(drawn(text, 0, 0, WIDTH));
		most = MAX(most, fonts->cache.bytes);
		scanout_text_destroy(text);
	}
	CHECK(most > GLYPH_CACHE_BYTES / 2 && most <= GLYPH_CACHE_BYTES, "it held %zu", most);
	CU_ASSERT(are_equal_and_not_blank(before, drawn(first, 0, 0, WIDTH)));
	scanout_text_destroy(first);
	scanout_fonts_destroy(fonts);
}

static void glyphs_past_the_room_for_masks_look_the_same(void)
{
	struct scanout_fonts *full = open_fonts(), *empty = open_fonts();
	struct scanout_text *texts[102];

	for (int i = 0; i < 100; i++)
		texts[i] = lay_out(full, "@W%", OPTIONS(.size = 400 + i));
	texts[100] = lay_out(full, "Menu", NULL);
	texts[101] = lay_out(empty, "Menu", NULL);
	CU_ASSERT(full->cache.bytes < 9 << 20);
	CU_ASSERT(are_equal_and_not_blank(drawn(texts[100], 0, 0, WIDTH),
					  drawn(texts[101], 0, 0, WIDTH)));
	for (size_t i = 0; i < ARRAY_SIZE(texts); i++)
		scanout_text_destroy(texts[i]);
	CU_ASSERT(full->cache.bytes <= GLYPH_CACHE_BYTES);
	scanout_fonts_destroy(full);
	scanout_fonts_destroy(empty);
}

static void a_font_file_may_change_under_a_text(void)
{
	char path[] = "/tmp/scanout-font-XXXXXX";
	int file = mkstemp(path), faces = 0;
	struct scanout_fonts *fonts = open_fonts();
	struct scanout_text *text, *same = lay_out(fonts, "Menu", NULL);

	REQUIRE(write(file, built_in_font, built_in_font_size) == (ssize_t)built_in_font_size);
	text = lay_out(fonts, "Menu", OPTIONS(.font = path));
	for (int i = 0; i < 3 * MAX_IDLE_FACES; i++) {
		REQUIRE(write(file, "", 1) == 1);
		scanout_text_destroy(lay_out(fonts, "Soup", OPTIONS(.font = path)));
	}
	for (const struct face *face = fonts->faces; face; face = face->next)
		faces++;
	CU_ASSERT(faces == MAX_IDLE_FACES + 2);
	CU_ASSERT(are_equal_and_not_blank(drawn(text, 0, 0, WIDTH), drawn(same, 0, 0, WIDTH)));

	REQUIRE(!ftruncate(file, 1000));
	glyph_cache_empty(&fonts->cache);
	scanout_canvas_destroy(drawn(text, 0, 0, WIDTH));
	CU_ASSERT(!scanout_text_create(fonts, "Menu", OPTIONS(.font = path), NULL));
	scanout_text_destroy(text);
	scanout_text_destroy(same);
	scanout_fonts_destroy(fonts);
	unlink(path);
	close(file);
}

static void a_scene_takes_an_attached_font(void)
{
	static const char lines[] = "text Menu 0 0 white size=16 font=own.ttf\npresent\n";
	struct scanout_fonts *fonts = open_fonts();
	struct scanout_text *same = lay_out(fonts, "Menu", NULL);
	struct scanout_canvas *canvas = drawn(same, WIDTH, 0, WIDTH);
	struct scanout_scene *scene = scanout_scene_create(NULL, NULL, NULL);
	struct scanout_view *view = scanout_view_create(scene, NULL);

	REQUIRE(scanout_scene_attach(scene, "own.ttf", built_in_font, built_in_font_size, NULL));
	REQUIRE(scanout_scene_feed(scene, lines, strlen(lines), NULL));
	CU_ASSERT(scanout_view_update(
		view, &(struct scanout_screen){ .width = WIDTH, .height = HEIGHT }, NULL));
	scanout_canvas_set_clip(canvas, NULL);
	CU_ASSERT(scanout_view_paint(view, canvas, NULL, NULL, NULL));
	CU_ASSERT(are_equal_and_not_blank(canvas, drawn(same, 0, 0, WIDTH)));
	CU_ASSERT(!scanout_fonts_attach(fonts, "cut", built_in_font, 100, NULL));
	scanout_view_destroy(view);
	scanout_scene_destroy(scene);
	scanout_text_destroy(same);
	scanout_fonts_destroy(fonts);
}

static enum scanout_error_code outcome(char letter, size_t length,
				       const struct scanout_text_options *options)
{
	struct scanout_fonts *fonts = open_fonts();
	struct scanout_error error = { 0 };
	char *string = calloc(length + 1, 1);

	REQUIRE(string);
	memset(string, letter, length);
	scanout_text_destroy(scanout_text_create(fonts, string, options, &error));
	CU_ASSERT(fonts->glyphs_in_texts == 0);
	scanout_fonts_destroy(fonts);
	free(string);
	return error.code;
}

static void limits_are_refusals(void)
{
	CU_ASSERT(outcome('W', SCANOUT_MAX_TEXT_BYTES, OPTIONS(.width = 500)) == SCANOUT_OK);
	CU_ASSERT(outcome('W', SCANOUT_MAX_TEXT_BYTES + 1, NULL) == SCANOUT_ERROR_LIMIT);
	CU_ASSERT(outcome('W', 1, OPTIONS(.size = INFINITY)) == SCANOUT_ERROR_LIMIT);
	CU_ASSERT(outcome('W', 1, OPTIONS(.width = INT_MAX)) == SCANOUT_ERROR_LIMIT);
	for (const char *letter = "W\n\t"; *letter; letter++)
		CU_ASSERT(outcome(*letter, 200000, OPTIONS(.size = 8192)) == SCANOUT_ERROR_LIMIT);
	CU_ASSERT(outcome('W', 1, OPTIONS(.size = NAN)) == SCANOUT_ERROR_INVALID);
	CU_ASSERT(outcome('W', 1, OPTIONS(.width = -1)) == SCANOUT_ERROR_INVALID);
}

static void the_part_is_there(void)
{
	CU_ASSERT(scanout_has_part("text") && !scanout_has_part("tex") && !scanout_has_part(""));
	CU_ASSERT(scanout_has_part("fontconfig") == WITH_FONTCONFIG);
}

const CU_TestInfo tests[] = {
	TEST(clipped_equals_unclipped),
	TEST(measured_ink_is_what_is_drawn),
	TEST(metrics_are_the_fonts_own),
	TEST(wraps_where_it_should),
	TEST(japanese_wraps_between_characters_but_keeps_its_punctuation),
	TEST(korean_wraps_at_spaces),
	TEST(glyphs_past_the_room_for_masks_look_the_same),
	TEST(the_cache_stays_bounded),
	TEST(a_font_file_may_change_under_a_text),
	TEST(a_scene_takes_an_attached_font),
	TEST(limits_are_refusals),
	TEST(the_part_is_there),
	CU_TEST_INFO_NULL,
};

#else

static void the_part_says_that_it_was_left_out(void)
{
	struct scanout_error error;

	CU_ASSERT(!scanout_has_part("text") && !scanout_has_part("fontconfig"));
	CU_ASSERT(!scanout_fonts_create(&error) && strstr(error.message, "WITH_TEXT=1"));
}

const CU_TestInfo tests[] = { TEST(the_part_says_that_it_was_left_out), CU_TEST_INFO_NULL };

#endif
