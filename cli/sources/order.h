/* SPDX-License-Identifier: MIT */
/* The order of a playlist's entries: natural, or shuffled anew for each pass. */
#ifndef CLI_SOURCES_ORDER_H
#define CLI_SOURCES_ORDER_H

#include "cli/sources/node.h"

/* One pass of a shuffle. */
struct deck {
	struct node **entries;
	size_t capacity;
	int pass;
	bool is_dealt;
};

struct order {
	struct node **entries; /* in natural order; the playlist fills them in */
	size_t count, capacity;
	bool is_shuffled;
	uint64_t seed;
	struct deck decks[2]; /* for even and odd passes */
};

/* An entry in one pass. A zeroed spot is before the first entry. */
struct spot {
	struct node *entry;
	int pass;
};

/* Call after the entries change. In a shuffle, new ones get random places among those to come. */
void order_follow(struct order *order);
void order_finish(struct order *order);

/*
 * Returns the nearest usable entry after `from` (direction 1) or before it (-1). That is `from`'s
 * own only if there is no other, and NULL if there is none at all.
 */
struct spot order_step(struct order *order, struct spot from, int direction);

/* Files are counted by their names, so that numbers do not shift when one fails to load. */
struct position order_position(struct order *order, struct spot spot);
/* A number past either end gives the picture at that end. */
struct spot order_find(struct order *order, size_t number, int pass);

#endif
