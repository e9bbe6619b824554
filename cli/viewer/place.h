/* SPDX-License-Identifier: MIT */
/* Where a picture comes in the playlist. A place keeps its meaning as others come and go. */
#ifndef CLI_VIEWER_PLACE_H
#define CLI_VIEWER_PLACE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct place {
	uint64_t rank; /* 0 unless shuffled */
	size_t source; /* which argument, or line of the list */
	char *path;    /* NULL for no place */
};

/* By rank, by source, and then in natural order: "img2" before "IMG10". */
int place_compare(const struct place *a, const struct place *b);
bool place_equal(const struct place *a, const struct place *b);

/* A random rank that is the same whenever it is worked out with this seed. */
uint64_t place_shuffle(const struct place *place, uint64_t seed);

/* Frees the old path and copies the new. With NULL, or out of memory, it becomes no place. */
void place_set(struct place *place, const struct place *to);

#endif
