// SPDX-License-Identifier: MIT
/* Draws each case between two calls of mark(), for count.awk to find in an emulator's trace. */
#include <stdio.h>

#include "base/util.h"
#include "tests/bench/bench.h"

/* A whole screen is for shapes, and a strip for the cases that cover it. */
#define WHOLE_SCREEN (SCREEN_HEIGHT > 100)
/* Tracing is slow, so only this share of a case's shapes is drawn. */
#define ONE_IN 100

static __attribute__((noinline)) void mark(void)
{
	__asm__ volatile("");
}

static void draw_marked(const struct contender *contender, struct work *work)
{
	void *state = contender->prepare(work);
	struct work first = *work;

	/* The first time, pixman looks for its fast path. That is nothing beside a large shape. */
	first.count = 1;
	if (work->spec->count != 1)
		contender->draw(&first, state);
	mark();
	contender->draw(work, state);
	mark();
	contender->release(state);
}

int main(void)
{
	for (const struct bench_case *spec = bench_cases; spec->name; spec++) {
		bool shapes = spec->operation == SHAPE && spec->count;
		int pixels = (spec->blit.width ? spec->blit.width : SCREEN_WIDTH) * SCREEN_HEIGHT;
		struct bench_case fewer = *spec;
		struct work work;

		if (WHOLE_SCREEN ? !shapes : spec->count || spec->as_it_is)
			continue;
		fewer.count = (spec->count + ONE_IN - 1) / ONE_IN;
		work_create(&work, &fewer);
		draw_marked(&scanout_contender, &work);
		draw_marked(spec->operation == SHAPE ? &cairo_contender : &pixman_contender, &work);
		work_destroy(&work);
		printf("\ncase\t%s\t%d\n", spec->name, shapes ? fewer.count : pixels);
		fflush(stdout);
	}
	puts("\ndone");
	return 0;
}
