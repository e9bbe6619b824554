// SPDX-License-Identifier: MIT
/* Not a peer but the limit: copying the bytes of a picture that is drawn at its own size. */
#include <string.h>

#include "tests/bench/bench.h"

static void *prepare(struct work *work)
{
	const struct bench_case *spec = work->spec;

	return spec->operation == BLIT && !spec->blit.width && !spec->onto_565 ? work : NULL;
}

static void draw(const struct work *work, void *state)
{
	size_t bytes = (size_t)work->spec->width * (size_t)work->spec->height * sizeof(uint32_t);

	(void)state;
	for (int i = 0; i < work->count; i++)
		memcpy(scanout_canvas_pixels(work->screen), scanout_canvas_pixels(work->picture),
		       bytes);
}

const struct contender memcpy_contender = { "memcpy", prepare, draw, NULL, false };
