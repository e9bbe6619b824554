// SPDX-License-Identifier: MIT
/* Draws each case between two calls of mark(), for count.awk to find in an emulator's trace. */
#include <stdio.h>

#include "tests/bench/bench.h"

static __attribute__((noinline)) void mark(void)
{
	__asm__ volatile("");
}

static void draw_marked(const struct contender *contender, struct work *work)
{
	void *state = contender->prepare(work);

	/* The first time, pixman looks for its fast path. */
	contender->draw(work, state);
	mark();
	contender->draw(work, state);
	mark();
	contender->release(state);
}

int main(void)
{
	for (const struct bench_case *spec = bench_cases; spec->name; spec++) {
		struct work work;

		if (spec->count || spec->as_it_is || spec->operation == SHAPE)
			continue;
		work_create(&work, spec);
		draw_marked(&scanout_contender, &work);
		draw_marked(&pixman_contender, &work);
		work_destroy(&work);
		printf("\ncase\t%s\t%d\n", spec->name,
		       (spec->blit.width ? spec->blit.width : SCREEN_WIDTH) * SCREEN_HEIGHT);
		fflush(stdout);
	}
	return 0;
}
