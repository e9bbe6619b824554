/* SPDX-License-Identifier: MIT */
/* All of a player's slides, and which of them is on which output. */
#ifndef PLAYER_LINEUP_H
#define PLAYER_LINEUP_H

#include "base/trigger.h"
#include "player/slide.h"

/* This is the wait after a lack of memory or of threads. */
#define RETRY_DELAY (250 * MILLISECOND)

struct lineup {
	struct scanout_display *display;
	struct workers *workers;
	struct screens screens;
	struct scanout_slide *slides; /* oldest first */
	int threads;
	uint64_t last_order;
	uint64_t sync; /* the last that waits only for frames */

	int64_t now; /* of this turn */
	int64_t due; /* when the next is needed */
};

#define for_each_slide(each, lineup) \
	for (struct scanout_slide * (each) = (lineup)->slides; (each); (each) = (each)->next)

/* Tells whether the time has come, and otherwise asks for a turn then. */
bool lineup_has_reached(struct lineup *lineup, int64_t time);

/* For every output, or with a screen for that one. NULL if there is none. */
struct scanout_slide *lineup_shown(const struct lineup *lineup, const struct screen *screen);
struct scanout_slide *lineup_leaving(const struct lineup *lineup);

/* Whether the slide needs a view for the screen. */
bool lineup_pairs(const struct lineup *lineup, const struct scanout_slide *slide,
		  const struct screen *screen);

/* Whether a slide that is not busy has views to make or bring up to date, time aside. */
bool lineup_is_behind(const struct lineup *lineup, const struct scanout_slide *slide);

/* Whether a slide is about to go up: the first, or one that only lacks its views. */
bool lineup_has_slide_coming(const struct lineup *lineup);

/* Puts up each wanted slide that is ready. */
void lineup_swap_in(struct lineup *lineup);

/* Frees the views and the slides that are no longer needed. */
void lineup_sweep(struct lineup *lineup);

#endif
