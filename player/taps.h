/* SPDX-License-Identifier: MIT */
/* Turns touches into taps. */
#ifndef PLAYER_TAPS_H
#define PLAYER_TAPS_H

#include "player/lineup.h"

/* All zero has none. */
struct taps {
	struct scanout_event down; /* of the touch that may yet be a tap */
	bool has_tap;		   /* That touch has ended, and was one. */
	char *name;		   /* of the last */
};

void taps_note(struct taps *taps, const struct lineup *lineup, const struct scanout_event *event);
bool taps_take(struct taps *taps, struct scanout_player_event *event);
void taps_finish(struct taps *taps);

#endif
