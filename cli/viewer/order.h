/* SPDX-License-Identifier: MIT */
/*
 * This is the order in which a playlist is shown. A shuffle keeps no state: each pass gives every
 * place a random rank, so pictures can come and go, and the show can step back over a join.
 */
#ifndef CLI_VIEWER_ORDER_H
#define CLI_VIEWER_ORDER_H

#include "cli/viewer/playlist.h"

/*
 * This gives the nearest usable entry after `from` (direction 1) or before it (-1), which may be
 * `from` itself once it has gone all the way round. No place is before the first. `pass` gets the
 * pass that the entry is in, which is not that of `from` if it went round.
 */
struct entry *order_step(const struct playlist *playlist, const struct place *from, int direction,
			 int *pass);

/* Numbers start at 1, and leave out the files that are known not to be pictures. */
struct position {
	size_t number, count;
};

struct position order_position(const struct playlist *playlist, const struct place *place);

/* A number past either end gives the picture at that end. It is NULL if there are none. */
struct entry *order_find(const struct playlist *playlist, size_t number, int pass);

#endif
