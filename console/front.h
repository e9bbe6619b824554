/* SPDX-License-Identifier: MIT */
/*
 * Which virtual terminal is in front, and whether somebody wants to read it. A starting
 * application switches terminals just as a user does, so what is on the terminal tells them apart.
 */
#ifndef CONSOLE_FRONT_H
#define CONSOLE_FRONT_H

#include "base/trigger.h"

/* Who has the screen. */
enum holder {
	HOLDER_US,
	HOLDER_NOBODY, /* our picture is waiting for a successor */
	HOLDER_SUCCESSOR,
};

struct front {
	int epoll;
	struct trigger switches, text;
	enum holder holder;
	int number;	      /* the one in front */
	int ours, successors; /* where we started, and where the last successor did; or 0 */
	bool is_wanted;
	int column;  /* of the cursor, at the last look */
	int64_t due; /* when front_look() is next needed */
};

bool front_open(struct front *front, int epoll);
void front_close(struct front *front);

/* Brings `is_wanted` up to date. */
void front_look(struct front *front, enum holder holder);

/* Undoes a switch. */
void front_switch_back(struct front *front);

/* Throws away what has been typed there and not yet read. */
void front_discard_input(void);

#endif
