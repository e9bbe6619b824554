/* SPDX-License-Identifier: MIT */
/* Follows a finger: the `tap=` that it came down on, ${touch.NAME}, and whether it was a tap. */
#ifndef PLAYER_TOUCHES_H
#define PLAYER_TOUCHES_H

#include "player/requests.h"

/* One event of the display's can end a touch and begin another, or end one and make it a tap. */
#define MAX_TOUCH_NEWS 2

struct touch_news {
	struct scanout_player_event event;
	char *name;
};

/* All zero has none. */
struct touches {
	struct scanout_event down, latest; /* The first has no type while no finger is down. */
	bool may_be_tap, was_seen;
	char *name; /* NULL if it came down on nothing */
	struct scanout_rect box;

	struct touch_news news[MAX_TOUCH_NEWS];
	size_t news_count;
	char *told; /* the name in the last event that was taken */
};

/* Is for every turn, with or without an event, once all earlier news has been taken. */
void touches_note(struct touches *touches, struct requests *requests, struct lineup *lineup,
		  const struct scanout_event *event);
bool touches_take(struct touches *touches, struct scanout_player_event *event);
void touches_finish(struct touches *touches);

#endif
