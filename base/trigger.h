/* SPDX-License-Identifier: MIT */
/* The descriptors behind one epoll descriptor. */
#ifndef BASE_TRIGGER_H
#define BASE_TRIGGER_H

#include <scanout/base.h>

#include "base/clock.h"

/* All zero is a closed one. */
struct trigger {
	int epoll, fd;
	void (*ready)(void *owner); /* may close any trigger, but must free none */
	void *owner;
};

/* Takes over `fd`, even on failure. A negative one fails with errno as it stands. */
bool trigger_open(struct trigger *trigger, int epoll, int fd, void (*ready)(void *owner),
		  void *owner, struct scanout_error *error);
/* The same for a file that is always readable, and that signals a change as urgent data. */
bool trigger_open_urgent(struct trigger *trigger, int epoll, int fd, void (*ready)(void *owner),
			 void *owner);
void trigger_close(struct trigger *trigger);

static inline bool trigger_is_open(const struct trigger *trigger)
{
	return trigger->ready;
}

/* Makes `epoll` readable whenever `fd` is, with nothing to call. The descriptor stays the caller's.
 */
bool trigger_wake_on(int epoll, int fd, struct scanout_error *error);

/* A trigger that is readable from a given time on, and calls nothing. */
struct timer {
	struct trigger trigger;
	int64_t time;
};

bool timer_open(struct timer *timer, int epoll, struct scanout_error *error);
/* Any time that has passed is now, and NEVER stops it. */
void timer_set(struct timer *timer, int64_t time);

/* Waits until the deadline for some to be readable, and calls those. */
bool trigger_dispatch(int epoll, int64_t deadline, struct scanout_error *error);

#endif
