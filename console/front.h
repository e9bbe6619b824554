/* SPDX-License-Identifier: MIT */
/*
 * Which virtual terminal is in front, and whether somebody wants to read it. A switch asks for the
 * console unless an application makes it, as one does when it starts and when it ends.
 */
#ifndef CONSOLE_FRONT_H
#define CONSOLE_FRONT_H

#include "console/keyboards.h"

/* Who has the screen. */
enum holder {
	HOLDER_US,
	HOLDER_NOBODY, /* our picture is waiting for a successor */
	HOLDER_SUCCESSOR,
};

struct front {
	int epoll;
	struct trigger switches;
	enum holder holder;
	int number;	      /* of the terminal in front */
	int ours, successors; /* where we started, and where the last successor did; or 0 */
	/* Somebody has switched terminals in order to read the console. */
	bool is_wanted;
	int64_t settle_time; /* when to judge a switch whose cause is unknown; or NEVER */
	int64_t due;	     /* when front_update() is next needed */
};

bool front_open(struct front *front, int epoll);
void front_close(struct front *front);

/* Brings `is_wanted` up to date. */
void front_update(struct front *front, enum holder holder, struct keyboards *keyboards);

/* Switches back to the successor's terminal, or to ours if there has been none. */
void front_switch_back(struct front *front);

/* Discards the unread input of the terminal in front. */
void front_discard_input(void);

#endif
