// SPDX-License-Identifier: MIT
/* Only smooth lines, text and any angle: cairo leaves the other operations to pixman. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <cairo.h>
#include <scanout/text.h>

#include "tests/bench/bench.h"

struct state {
	cairo_t *cairo;
	cairo_glyph_t *glyphs;
	int glyph_count;
	uint32_t *pixels;
	cairo_surface_t *picture;
};

/* cairo does not kern, so each glyph is made to end where scanout's text up to it does. */
static void place_glyph(cairo_t *cairo, cairo_glyph_t *glyph, int index)
{
	struct scanout_fonts *fonts = needed(scanout_fonts_create(NULL));
	char *start = needed(strndup(TEXT_LINE, (size_t)index + 1));
	struct scanout_text *text = needed(scanout_text_create(
		fonts, start, &(struct scanout_text_options){ .size = TEXT_SIZE }, NULL));
	cairo_text_extents_t extents;

	cairo_glyph_extents(cairo, glyph, 1, &extents);
	glyph->x = round(scanout_text_measure(text).width - extents.x_advance);
	glyph->y = scanout_text_measure(text).baseline;
	scanout_text_destroy(text);
	scanout_fonts_destroy(fonts);
	free(start);
}

static void prepare_text(struct state *state)
{
	cairo_font_options_t *options = cairo_font_options_create();

	cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
	cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_SLIGHT);
	cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
	cairo_set_font_options(state->cairo, options);
	cairo_font_options_destroy(options);
	cairo_select_font_face(state->cairo, "DejaVu Sans", CAIRO_FONT_SLANT_NORMAL,
			       CAIRO_FONT_WEIGHT_NORMAL);
	cairo_set_font_size(state->cairo, TEXT_SIZE);
	cairo_scaled_font_text_to_glyphs(cairo_get_scaled_font(state->cairo), 0, 0, TEXT_LINE, -1,
					 &state->glyphs, &state->glyph_count, NULL, NULL, NULL);
	for (int i = 0; i < state->glyph_count; i++)
		place_glyph(state->cairo, &state->glyphs[i], i);
}

static void *prepare(struct work *work)
{
	struct scanout_color color = work->spec->color;
	cairo_surface_t *screen;
	struct state *state;

	if (!work->spec->line.smooth && work->spec->operation != TEXT &&
	    work->spec->operation != TURN)
		return NULL;
	state = needed(calloc(1, sizeof(*state)));
	screen = cairo_image_surface_create_for_data(
		scanout_canvas_pixels(work->screen), CAIRO_FORMAT_RGB24, SCREEN_WIDTH,
		SCREEN_HEIGHT, (int)scanout_canvas_stride(work->screen));
	state->cairo = cairo_create(screen);
	cairo_surface_destroy(screen);
	cairo_set_source_rgba(state->cairo, color.r / 255.0, color.g / 255.0, color.b / 255.0,
			      color.a / 255.0);
	cairo_set_line_width(state->cairo, 1);
	cairo_set_antialias(state->cairo, CAIRO_ANTIALIAS_FAST);
	if (work->spec->operation == TEXT)
		prepare_text(state);
	if (work->spec->operation == TURN) {
		state->pixels = work_premultiply(work);
		state->picture = cairo_image_surface_create_for_data(
			(void *)state->pixels, CAIRO_FORMAT_ARGB32, work->spec->width,
			work->spec->height, 4 * work->spec->width);
	}
	return state;
}

static void draw(const struct work *work, void *opaque)
{
	struct state *state = opaque;
	cairo_t *cairo = state->cairo;

	for (const struct place *at = work->places; at < work->places + work->count; at++) {
		if (state->glyphs) {
			cairo_translate(cairo, at->x, at->y);
			cairo_show_glyphs(cairo, state->glyphs, state->glyph_count);
			cairo_translate(cairo, -at->x, -at->y);
		} else if (state->picture) {
			cairo_translate(cairo, at->x, at->y);
			cairo_rotate(cairo, work->spec->degrees * M_PI / 180);
			cairo_set_source_surface(cairo, state->picture, -work->spec->width / 2.0,
						 -work->spec->height / 2.0);
			cairo_pattern_set_filter(cairo_get_source(cairo), CAIRO_FILTER_BILINEAR);
			cairo_paint(cairo);
			cairo_identity_matrix(cairo);
		} else {
			cairo_move_to(cairo, at->x + 0.5, at->y + 0.5);
			cairo_line_to(cairo, at->to_x + 0.5, at->to_y + 0.5);
			cairo_stroke(cairo);
		}
	}
}

static void release(void *opaque)
{
	struct state *state = opaque;

	cairo_glyph_free(state->glyphs);
	cairo_destroy(state->cairo);
	cairo_surface_destroy(state->picture);
	free(state->pixels);
	free(state);
}

const struct contender cairo_contender = { "cairo", prepare, draw, release, false };
