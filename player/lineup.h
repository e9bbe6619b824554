/* SPDX-License-Identifier: MIT */
/* All of a player's slides, and which of them is on which output. */
#ifndef PLAYER_LINEUP_H
#define PLAYER_LINEUP_H

#include "base/clock.h"
#include "player/slide.h"

/* The delay before a retry after running out of memory. */
#define RETRY_DELAY (250 * MILLISECOND)

struct lineup {
	struct scanout_display *display;
	struct screens screens;
	struct scanout_slide *slides; /* oldest first */
	int threads;
	uint64_t last_order;
	uint64_t sync; /* ticket of the latest sync that waits only for frames */
	bool has_painted, has_painted_lately;

	int64_t now; /* the time of this turn */
	int64_t due; /* when the next turn is needed */
};

#define for_each_slide(each, lineup) \
	for (struct scanout_slide * (each) = (lineup)->slides; (each); (each) = (each)->next)

/* Returns whether `time` has come. If not, schedules a turn for then. */
bool lineup_has_reached(struct lineup *lineup, int64_t time);

/* Returns the slide that is up on `screen`, or NULL. A NULL screen means all outputs. */
struct scanout_slide *lineup_shown(const struct lineup *lineup, const struct screen *screen);
struct scanout_slide *lineup_leaving(const struct lineup *lineup);

/* Whether a slide is about to go up: the first, or one whose scene is made and that is not late. */
bool lineup_has_slide_coming(const struct lineup *lineup);

/* Updates the slide's view for that screen. Returns false if out of memory. */
bool lineup_update(struct lineup *lineup, struct scanout_slide *slide, struct screen *screen);

/* Lays out the slides that are not on screen, and puts up each wanted one that is ready. */
void lineup_prepare(struct lineup *lineup);

/* Frees the views and the slides that are no longer needed. */
void lineup_sweep(struct lineup *lineup);

#endif
