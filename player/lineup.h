/* SPDX-License-Identifier: MIT */
/* All of a player's slides, and which of them is on which output. */
#ifndef PLAYER_LINEUP_H
#define PLAYER_LINEUP_H

#include "base/clock.h"
#include "player/slide.h"

/* The wait after a lack of memory. */
#define RETRY_DELAY (250 * MILLISECOND)

struct lineup {
	struct scanout_display *display;
	struct screens screens;
	struct scanout_slide *slides; /* oldest first */
	int threads;
	uint64_t last_order;
	uint64_t sync; /* the last that waits only for frames */
	bool has_painted, has_painted_lately;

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

/* Whether a slide is about to go up: the first, or one whose scene is made and that is not late. */
bool lineup_has_slide_coming(const struct lineup *lineup);

/* Brings the slide's view for that screen up to date. False is a lack of memory. */
bool lineup_update(struct lineup *lineup, struct scanout_slide *slide, struct screen *screen);

/* Lays out the slides that are not on screen, and puts up each wanted one that is ready. */
void lineup_prepare(struct lineup *lineup);

/* Frees the views and the slides that are no longer needed. */
void lineup_sweep(struct lineup *lineup);

#endif
