/* SPDX-License-Identifier: MIT */
/* Turns touches into taps. One waits here while the slide under it is being updated. */
#ifndef PLAYER_TAPS_H
#define PLAYER_TAPS_H

#include "player/lineup.h"

#define MAX_WAITING_TAPS 16

/* All zero has none. */
struct taps {
	struct scanout_event down; /* of the touch that may yet be a tap */
	struct scanout_event waiting[MAX_WAITING_TAPS];
	size_t count;
	char *name; /* of the last that was taken */
};

void taps_note(struct taps *taps, const struct lineup *lineup, const struct scanout_event *event);
bool taps_take(struct taps *taps, const struct lineup *lineup, struct scanout_player_event *event);
void taps_finish(struct taps *taps);

#endif
