/* SPDX-License-Identifier: MIT */
/* The descriptors behind the display's one epoll descriptor, and the clock of its deadlines. */
#ifndef BASE_WATCH_H
#define BASE_WATCH_H

#include <scanout/base.h>

#define MILLISECOND INT64_C(1000000)
#define SECOND	    (1000 * MILLISECOND)
#define NEVER	    INT64_MAX

/* All zero is a closed one. */
struct watch {
	int epoll, fd;
	void (*ready)(void *owner); /* may close any watch, but must free none */
	void *owner;
};

/* Takes over `fd`, even on failure. A negative one fails with errno as it stands. */
bool watch_open(struct watch *watch, int epoll, int fd, void (*ready)(void *owner), void *owner,
		struct scanout_error *error);
/* The same for a file that is always readable, and that signals a change as urgent data. */
bool watch_open_urgent(struct watch *watch, int epoll, int fd, void (*ready)(void *owner),
		       void *owner);
void watch_close(struct watch *watch);

static inline bool watch_is_open(const struct watch *watch)
{
	return watch->ready;
}

/* Waits until the deadline for some to be readable, and calls those. */
bool watch_dispatch(int epoll, int64_t deadline, struct scanout_error *error);

/* CLOCK_MONOTONIC, in nanoseconds. */
int64_t clock_now(void);

/* A timeout for poll(). */
int milliseconds_until(int64_t deadline);

#endif
