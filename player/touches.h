/* SPDX-License-Identifier: MIT */
/* Follows a finger: the `tap=` that it came down on, ${touch.NAME}, and whether it was a tap. */
#ifndef PLAYER_TOUCHES_H
#define PLAYER_TOUCHES_H

#include "player/requests.h"

/* One display event can end a touch and begin another, or end one and make it a tap. */
#define MAX_QUEUED_TOUCHES 2

struct queued_touch {
	struct scanout_player_event event;
	char *name;
};

/* A zeroed struct has no touch. */
struct touches {
	struct scanout_event down, latest; /* `down` has no type while no finger is down */
	bool may_be_tap, was_seen;
	char *name; /* NULL if it came down on nothing */
	struct scanout_rect box;

	struct queued_touch queue[MAX_QUEUED_TOUCHES];
	size_t queue_length;
	char *taken_name; /* the name in the last event that was taken */
};

/* Call on every turn, with or without an event, once the queue has been drained. */
void touches_handle(struct touches *touches, struct requests *requests, struct lineup *lineup,
		    const struct scanout_event *event);
bool touches_take(struct touches *touches, struct scanout_player_event *event);
void touches_finish(struct touches *touches);

#endif
