// SPDX-License-Identifier: MIT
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
