/* SPDX-License-Identifier: MIT */
/* `animate` and `clock` make variables that follow the time. Each view has its own values. */
#ifndef SCENE_TIMED_H
#define SCENE_TIMED_H

#include <stdbool.h>
#include <stdint.h>

#define MAX_TIMED 1000

/* It starts as all zero, and is so again while its statement is hidden. */
struct timed {
	const struct kind *kind;
	char text[256];
	int64_t due; /* Its text may next change then, or at SCANOUT_NEVER. */

	/* An `animate` is on its way between these, and left the first at `start`. */
	double from, to;
	int64_t start;
	uint64_t restart; /* a hash of its `restart=` */
};

#endif
