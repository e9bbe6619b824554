/* SPDX-License-Identifier: MIT */
/* The player's state for each output. */
#ifndef PLAYER_SCREENS_H
#define PLAYER_SCREENS_H

#include <scanout/player.h>

struct screen {
	struct screen *next;
	struct scanout_output *output;
	uint64_t id;		    /* never reused, unlike an output's address */
	struct scanout_screen info; /* what a scene is laid out for, except the time */
	uint64_t revision;	    /* of the info */

	bool is_ready;	       /* the output has asked for a frame */
	bool is_owed_end;      /* the display was released in mid-motion */
	uint64_t sync;	       /* ticket of the last sync painted here */
	int64_t holds_until;   /* deadline for a change to get its pictures */
	int64_t last_large_at; /* time of the last frame with large damage */
	bool flips;
};

/* A zeroed struct is empty. */
struct screens {
	struct screen *first;
	uint64_t last_id;
};

#define for_each_screen(each, screens) \
	for (struct screen * (each) = (screens)->first; (each); (each) = (each)->next)

/* Matches the list to the display's outputs; NULL empties it. Returns whether it changed. */
bool screens_follow(struct screens *screens, const struct scanout_display *display);

/* Whether the output has changed since the last screens_follow(). */
bool screen_is_outdated(const struct screen *screen);

struct screen *screens_find(const struct screens *screens, const struct scanout_output *output);

#endif
