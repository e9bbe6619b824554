// SPDX-License-Identifier: MIT
/* Only smooth lines, shapes, text and any angle: cairo leaves the other operations to pixman. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <cairo.h>
#include <scanout/text.h>

#include "tests/bench/bench.h"

#define CONIC_PATCHES 32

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

/* cairo has no conic gradient. The usual way to one is a mesh, here of patches of 1/32 turn. */
static cairo_pattern_t *conic_mesh(const struct scanout_paint *paint)
{
	cairo_pattern_t *mesh = cairo_pattern_create_mesh();

	for (int i = 0; i < CONIC_PATCHES; i++) {
		cairo_mesh_pattern_begin_patch(mesh);
		cairo_mesh_pattern_move_to(mesh, paint->origin.x, paint->origin.y);
		for (unsigned corner = 0; corner < 4; corner++) {
			double turn = (double)(i + (corner > 1)) / CONIC_PATCHES,
			       share = 2 * turn - (2 * i >= CONIC_PATCHES);
			struct scanout_color a = bench_stops[2 * i / CONIC_PATCHES].color,
					     b = bench_stops[2 * i / CONIC_PATCHES + 1].color;

			if (corner == 1 || corner == 2)
				cairo_mesh_pattern_line_to(
					mesh,
					paint->origin.x +
						1.2 * paint->reach.x * sin(2 * M_PI * turn),
					paint->origin.y -
						1.2 * paint->reach.x * cos(2 * M_PI * turn));
			cairo_mesh_pattern_set_corner_color_rgb(mesh, corner,
								(a.r + (b.r - a.r) * share) / 255,
								(a.g + (b.g - a.g) * share) / 255,
								(a.b + (b.b - a.b) * share) / 255);
		}
		cairo_mesh_pattern_end_patch(mesh);
	}
	return mesh;
}

static void set_gradient(cairo_t *cairo, struct scanout_paint paint)
{
	struct scanout_point at = paint.origin;
	cairo_pattern_t *pattern =
		paint.gradient == SCANOUT_GRADIENT_LINEAR
			? cairo_pattern_create_linear(at.x, at.y, at.x + paint.reach.x,
						      at.y + paint.reach.y)
		: paint.gradient == SCANOUT_GRADIENT_RADIAL
			? cairo_pattern_create_radial(at.x, at.y, 0, at.x, at.y, paint.reach.x)
			: conic_mesh(&paint);

	for (size_t i = 0; paint.gradient != SCANOUT_GRADIENT_CONIC && i < paint.stop_count; i++) {
		struct scanout_color color = paint.stops[i].color;

		cairo_pattern_add_color_stop_rgb(pattern, paint.stops[i].offset, color.r / 255.0,
						 color.g / 255.0, color.b / 255.0);
	}
	cairo_set_source(cairo, pattern);
	cairo_pattern_destroy(pattern);
}

static void prepare_shapes(cairo_t *cairo, const struct bench_case *spec)
{
	cairo_set_antialias(cairo, CAIRO_ANTIALIAS_DEFAULT);
	cairo_set_line_width(cairo, spec->stroke);
	cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
	if (spec->shape == ARC && spec->degrees < 360)
		cairo_set_line_cap(cairo, CAIRO_LINE_CAP_ROUND);
	if (spec->gradient)
		set_gradient(cairo, shape_paint(spec));
}

static void draw_shape(cairo_t *cairo, const struct work *work, const struct place *at)
{
	const struct bench_case *spec = work->spec;
	const struct scanout_point *p = work->points + (at - work->places) * spec->points;

	if (spec->shape == ARC)
		cairo_arc(cairo, p->x, p->y, (spec->width - spec->stroke) / 2, -M_PI / 2,
			  (spec->degrees - 90) * M_PI / 180);
	for (int i = 0; spec->shape == BOX && i < 4; i++)
		cairo_arc(cairo, at->x + (i % 3 ? spec->radius : spec->width - spec->radius),
			  at->y + (i > 1 ? spec->radius : spec->height - spec->radius),
			  spec->radius - spec->stroke / 2, i * M_PI / 2, (i + 1) * M_PI / 2);
	if (spec->shape == BOX || spec->degrees == 360)
		cairo_close_path(cairo);
	if (spec->shape == SCREEN)
		cairo_rectangle(cairo, 0, 0, spec->width, spec->height);
	for (int i = 0; spec->shape != ARC && i < spec->points; i++) {
		if (spec->shape != CURVES || i == 0)
			cairo_line_to(cairo, p[i].x, p[i].y);
		else if (i % 3 == 0)
			cairo_curve_to(cairo, p[i - 2].x, p[i - 2].y, p[i - 1].x, p[i - 1].y,
				       p[i].x, p[i].y);
	}
	(spec->stroke > 0 ? cairo_stroke : cairo_fill)(cairo);
}

static void *prepare(struct work *work)
{
	struct scanout_color color = work->spec->color;
	cairo_surface_t *screen;
	struct state *state;

	if (!work->spec->line.smooth && work->spec->operation != TEXT &&
	    work->spec->operation != TURN && work->spec->operation != SHAPE)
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
	if (work->spec->operation == SHAPE)
		prepare_shapes(state->cairo, work->spec);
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
		if (work->spec->operation == SHAPE) {
			draw_shape(cairo, work, at);
		} else if (state->glyphs) {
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
