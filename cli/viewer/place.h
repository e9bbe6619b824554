/* SPDX-License-Identifier: MIT */
/* Where a picture comes in the playlist. A place keeps its meaning as others come and go. */
#ifndef CLI_VIEWER_PLACE_H
#define CLI_VIEWER_PLACE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct place {
	size_t source; /* which argument, or line of the list */
	char *path;    /* NULL for no place */
	int pass;      /* This chooses the order of a shuffle, and comparisons ignore it. */
};

/* By source, and then in natural order: "img2" before "IMG10". */
int place_compare(const struct place *a, const struct place *b);
bool place_equal(const struct place *a, const struct place *b);

uint64_t place_hash(const struct place *place);

/* Frees the old path and copies the new. With NULL, or out of memory, it becomes no place. */
void place_set(struct place *place, const struct place *to);

#endif
