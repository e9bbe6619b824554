/* SPDX-License-Identifier: MIT */
/* A trigger is a descriptor in an epoll set, with a callback for when it is ready. */
#ifndef BASE_TRIGGER_H
#define BASE_TRIGGER_H

#include <scanout/base.h>

#include "base/clock.h"

/* A zeroed trigger is closed. */
struct trigger {
	int epoll, fd;
	void (*ready)(void *owner); /* may close any trigger, but must free none */
	void *owner;
};

/* Takes ownership of `fd`, even on failure. A negative `fd` fails with the current errno. */
bool trigger_open(struct trigger *trigger, int epoll, int fd, void (*ready)(void *owner),
		  void *owner, struct scanout_error *error);
/* Like trigger_open(), for a file that is always readable and signals a change by EPOLLPRI. */
bool trigger_open_urgent(struct trigger *trigger, int epoll, int fd, void (*ready)(void *owner),
			 void *owner);
void trigger_close(struct trigger *trigger);

static inline bool trigger_is_open(const struct trigger *trigger)
{
	return trigger->ready;
}

/* Makes `epoll` readable whenever `fd` is, with no callback. The caller still owns `fd`. */
bool trigger_wake_on(int epoll, int fd, struct scanout_error *error);

/* A trigger that is readable from a given time on, and calls nothing. */
struct timer {
	struct trigger trigger;
	int64_t time;
};

bool timer_open(struct timer *timer, int epoll, struct scanout_error *error);
/* A time in the past fires at once, and NEVER disarms the timer. */
void timer_set(struct timer *timer, int64_t time);

/* Waits until a trigger is ready or the deadline passes, and calls the ready triggers. */
bool trigger_dispatch(int epoll, int64_t deadline, struct scanout_error *error);

#endif
