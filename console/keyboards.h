/* SPDX-License-Identifier: MIT */
/*
 * Hears Esc on the keyboards themselves, for when the terminal in front is another program's to
 * read. The kernel is told to send no other key.
 */
#ifndef CONSOLE_KEYBOARDS_H
#define CONSOLE_KEYBOARDS_H

#include "base/trigger.h"

/* The kernel gives this many a fixed node, and a keyboard is seldom among the later ones. */
#define MAX_INPUT_DEVICES 32

/* All zero is closed. */
struct keyboards {
	struct trigger devices[MAX_INPUT_DEVICES];
	bool has_escape; /* the owner clears it */
};

/* Opens those that are not open yet. */
void keyboards_open(struct keyboards *keyboards, int epoll);
void keyboards_close(struct keyboards *keyboards);

#endif
