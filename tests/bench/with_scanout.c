// SPDX-License-Identifier: MIT
#include "tests/bench/bench.h"

static void *prepare(struct work *work)
{
	return work;
}

static void draw(const struct work *work, void *state)
{
	const struct bench_case *spec = work->spec;

	(void)state;
	for (const struct place *at = work->places; at < work->places + work->count; at++) {
		if (spec->operation == FILL)
			scanout_fill_rect(work->screen, scanout_canvas_clip(work->screen),
					  spec->color);
		else if (spec->operation == BLIT)
			scanout_blit(work->screen, work->picture, at->x, at->y, &spec->blit, NULL);
		else
			scanout_draw_line(work->screen, at->x + 0.5, at->y + 0.5, at->to_x + 0.5,
					  at->to_y + 0.5, spec->color, &spec->line);
	}
}

const struct contender scanout_contender = { "scanout", prepare, draw, NULL };
