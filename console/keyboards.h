/* SPDX-License-Identifier: MIT */
/*
 * The keyboards themselves, as evdev has them. While they are grabbed nothing that is typed reaches
 * a terminal, and the kernel ends a grab with the process that holds it.
 */
#ifndef CONSOLE_KEYBOARDS_H
#define CONSOLE_KEYBOARDS_H

#include "base/trigger.h"
#include "console/keymap.h"

/* This many evdev nodes have fixed numbers, and a keyboard is seldom among the later ones. */
#define MAX_INPUT_DEVICES 32

enum keyboards_use {
	KEYBOARDS_GRAB, /* the kernel's own chords and the power keys are passed on */
	KEYBOARDS_LOCK, /* only the power keys are passed on */
};

struct keyboard {
	struct trigger node;
	struct keyboards *all;
	bool is_grabbed;
	bool can_pass_on; /* the node is open for writing */
	unsigned held;	  /* a bit for each modifier */
};

/* All zero is closed. */
struct keyboards {
	struct keyboard devices[MAX_INPUT_DEVICES];
	enum keyboards_use use;
	bool is_typing;
	struct keymap keymap; /* the owner takes its keys */
	bool has_escape;      /* the owner clears it */
	int64_t switch_time;  /* of a chord that switches terminals; the owner clears it */
	int64_t retry_time;   /* when to retry a grab that another program holds; or 0 */
	int retries;
};

/* Opens and grabs the keyboards that are not open yet. Call it again at `retry_time`. */
void keyboards_open(struct keyboards *keyboards, int epoll, enum keyboards_use use);
void keyboards_close(struct keyboards *keyboards);

/* Sets whether what is typed on the grabbed keyboards goes to `keymap`. */
void keyboards_set_typing(struct keyboards *keyboards, bool is_typing);

/* Whether there is a keyboard, and every keyboard is grabbed. */
bool keyboards_are_all_grabbed(const struct keyboards *keyboards);

/* Whether the machine has a keyboard that is not open, for lack of evdev or of permission. */
bool keyboards_any_unopened(const struct keyboards *keyboards);

#endif
