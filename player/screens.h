/* SPDX-License-Identifier: MIT */
/* The player's notes on each output. */
#ifndef PLAYER_SCREENS_H
#define PLAYER_SCREENS_H

#include <scanout/player.h>

struct screen {
	struct screen *next;
	struct scanout_output *output;
	uint64_t id;		     /* It is never used again, as an output's address may be. */
	struct scanout_screen facts; /* what a scene is laid out for, but for the time */
	uint64_t revision;	     /* of the facts */

	bool is_ready;	       /* for a frame, and owed one */
	bool is_owed_end;      /* The display was released in the middle of a motion. */
	uint64_t sync;	       /* the last whose changes are painted here */
	int64_t holds_until;   /* A change waits this long for its pictures, to show with them. */
	int64_t last_large_at; /* the last frame that changed much of it */
	bool flips;
};

/* All zero has none. */
struct screens {
	struct screen *first;
	uint64_t last_id;
};

#define for_each_screen(each, screens) \
	for (struct screen * (each) = (screens)->first; (each); (each) = (each)->next)

/* Makes them match the display's outputs, or with NULL none. Tells whether that changed any. */
bool screens_follow(struct screens *screens, const struct scanout_display *display);

/* Whether its output has changed since that call. */
bool screen_is_outdated(const struct screen *screen);

struct screen *screens_find(const struct screens *screens, const struct scanout_output *output);

#endif
