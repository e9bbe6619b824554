// SPDX-License-Identifier: MIT
/* The benchmark cases, drawn with scanout. */
#include <stdlib.h>

#include <scanout/effects.h>
#include <scanout/text.h>

#include "tests/bench/bench.h"

struct state {
	struct scanout_blit_options blit;
	struct scanout_canvas *sprite;
	struct scanout_fonts *fonts;
	struct scanout_text *text;
};

static void *prepare(struct work *work)
{
	const struct bench_case *spec = work->spec;
	struct state *state = needed(calloc(1, sizeof(*state)));

	state->blit = spec->blit;
	if (has_clear_parts(spec) && !spec->as_it_is) {
		state->sprite = needed(scanout_sprite_create(work->picture, &spec->blit, NULL));
		state->blit = (struct scanout_blit_options){ 0 };
	}
	if (spec->operation == TEXT) {
		state->fonts = needed(scanout_fonts_create(NULL));
		state->text = needed(scanout_text_create(
			state->fonts, TEXT_LINE,
			&(struct scanout_text_options){ .size = TEXT_SIZE }, NULL));
	}
	return state;
}

static void draw_path(const struct work *work, const struct scanout_point *p)
{
	const struct bench_case *spec = work->spec;
	struct scanout_path *path = needed(scanout_path_create(NULL, NULL));
	struct scanout_path_options pen = { .width = spec->stroke, .join = SCANOUT_JOIN_ROUND };
	struct scanout_paint paint = shape_paint(spec);

	if (spec->shape == SCREEN) {
		scanout_path_line(path, spec->width, 0);
		scanout_path_line(path, spec->width, spec->height);
		scanout_path_line(path, 0, spec->height);
	} else {
		scanout_path_move(path, p->x, p->y);
	}
	for (int i = 1; i < spec->points; i += 3)
		scanout_path_cubic(path, p[i].x, p[i].y, p[i + 1].x, p[i + 1].y, p[i + 2].x,
				   p[i + 2].y);
	(spec->stroke > 0 ? scanout_stroke_path : scanout_fill_path)(work->screen, path, &paint,
								     &pen, NULL);
	scanout_path_destroy(path);
}

static void draw_shape(const struct work *work, const struct place *at)
{
	const struct bench_case *spec = work->spec;
	const struct scanout_point *p = work->points + (at - work->places) * spec->points;
	struct scanout_shape_options inside = { .stroke = spec->stroke };

	if (spec->shape == ARC)
		scanout_draw_arc(work->screen, p->x, p->y, spec->width / 2.0, 0, spec->degrees,
				 spec->color, &inside);
	else if (spec->shape == BOX)
		scanout_draw_rect(work->screen,
				  (struct scanout_rect){ at->x, at->y, spec->width, spec->height },
				  spec->radius, spec->color, &inside);
	else if (spec->shape >= CURVES)
		draw_path(work, p);
	else if (spec->stroke > 0)
		scanout_draw_polyline(
			work->screen, p, (size_t)spec->points, spec->color,
			&(struct scanout_line_options){ .smooth = true, .width = spec->stroke });
	else
		scanout_draw_polygon(work->screen, p, (size_t)spec->points, spec->color, NULL);
}

static void draw(const struct work *work, void *opaque)
{
	const struct bench_case *spec = work->spec;
	const struct state *state = opaque;

	for (const struct place *at = work->places; at < work->places + work->count; at++) {
		if (spec->operation == FILL)
			scanout_fill_rect(work->screen, scanout_canvas_clip(work->screen),
					  spec->color);
		else if (spec->operation == BLIT)
			scanout_blit(work->screen, state->sprite ? state->sprite : work->picture,
				     at->x, at->y, &state->blit, NULL);
		else if (spec->operation == TURN)
			scanout_blit_turned(work->screen, state->sprite, at->x, at->y,
					    spec->degrees, 1);
		else if (spec->operation == SHAPE)
			draw_shape(work, at);
		else if (spec->operation == TEXT)
			scanout_draw_text(work->screen, state->text, at->x, at->y, spec->color);
		else
			scanout_draw_line(work->screen, at->x + 0.5, at->y + 0.5, at->to_x + 0.5,
					  at->to_y + 0.5, spec->color, &spec->line);
	}
}

static void release(void *opaque)
{
	struct state *state = opaque;

	scanout_canvas_destroy(state->sprite);
	scanout_text_destroy(state->text);
	scanout_fonts_destroy(state->fonts);
	free(state);
}

const struct contender scanout_contender = { "scanout", prepare, draw, release, false };
