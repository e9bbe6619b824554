/* SPDX-License-Identifier: MIT */
/*
 * `animate`, `clock` and `map` make variables that are worked out at each update, as a `set` in a
 * cell does. Each view has its own values.
 */
#ifndef SCENE_TIMED_H
#define SCENE_TIMED_H

#include "scene/args.h"

/* There may be this many in a scene, and this many more in a cell. */
#define MAX_TIMED 1000

/* Starts zeroed. `kind` is NULL while the statement is hidden. */
struct timed {
	const struct kind *kind;
	char text[256];
	int64_t due;	 /* when `text` may next change, or SCANOUT_NEVER */
	unsigned origin; /* for the words that it goes into */
	bool reads_own;	 /* depends on a variation's own variables */

	/* An `animate` moves from `from` to `to`, beginning at `start`. */
	double from, to;
	int64_t start;
	uint64_t restart; /* a hash of its `restart=` */
};

bool is_in_percent(const struct word *word);
/* The number is the same with a % as without. */
double timed_read_value(struct args *args, const struct word *word);
void timed_write_value(struct timed *timed, double value, bool in_percent);

#endif
