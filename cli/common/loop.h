/* SPDX-License-Identifier: MIT */
/* Callbacks on descriptors and deadlines. With nothing due, the loop does not wake. */
#ifndef CLI_COMMON_LOOP_H
#define CLI_COMMON_LOOP_H

#include <stdbool.h>

#include "base/clock.h"

/* The owner of a callback may change `fd` and `due` at any time. */
struct callback {
	int fd;	     /* called when this can be read; -1 for none */
	int64_t due; /* called once at this clock_now(); or NEVER */
	void (*call)(void *context);
	void *context;

	bool for_writing; /* called when `fd` can be written instead */

	struct callback *next;
	bool ready;
};

struct loop {
	struct callback *callbacks;
	bool is_stopped; /* the program is ending: take on no new work */
};

/* The callback starts with nothing due. */
void loop_add(struct loop *loop, struct callback *callback, int fd, void (*call)(void *),
	      void *context);
void loop_remove(struct loop *loop, struct callback *callback);

/* Waits once, and calls every callback that is ready. Reports its own failure. */
bool loop_turn(struct loop *loop);

#endif
