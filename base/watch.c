// SPDX-License-Identifier: MIT
#include "base/watch.h"

#include <errno.h>
#include <limits.h>
#include <sys/epoll.h>
#include <time.h>
#include <unistd.h>

#include "base/error.h"

bool watch_open(struct watch *watch, int epoll, int fd, void (*ready)(void *owner), void *owner,
		struct scanout_error *error)
{
	struct epoll_event event = { .events = EPOLLIN, .data.ptr = watch };

	if (fd < 0 || epoll_ctl(epoll, EPOLL_CTL_ADD, fd, &event) < 0) {
		error_set_errno(error, errno, "cannot listen for the display's events");
		if (fd >= 0)
			close(fd);
		return false;
	}
	*watch = (struct watch){ epoll, fd, ready, owner };
	return true;
}

bool watch_open_urgent(struct watch *watch, int epoll, int fd, void (*ready)(void *owner),
		       void *owner)
{
	struct epoll_event event = { .events = EPOLLPRI, .data.ptr = watch };

	return watch_open(watch, epoll, fd, ready, owner, NULL) &&
	       epoll_ctl(epoll, EPOLL_CTL_MOD, fd, &event) == 0;
}

void watch_close(struct watch *watch)
{
	if (!watch_is_open(watch))
		return;
	/* Closing alone would leave it in the set while a forked child has a copy. */
	epoll_ctl(watch->epoll, EPOLL_CTL_DEL, watch->fd, NULL);
	close(watch->fd);
	*watch = (struct watch){ .fd = -1 };
}

bool watch_dispatch(int epoll, int64_t deadline, struct scanout_error *error)
{
	struct epoll_event events[16];
	int count = epoll_wait(epoll, events, ARRAY_SIZE(events), milliseconds_until(deadline));

	if (count < 0 && errno != EINTR)
		return fail_errno(error, errno, "cannot wait for the display's events");
	for (int i = 0; i < count; i++) {
		struct watch *watch = events[i].data.ptr;

		if (watch_is_open(watch))
			watch->ready(watch->owner);
	}
	return true;
}

int64_t clock_now(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return now.tv_sec * SECOND + now.tv_nsec;
}

int milliseconds_until(int64_t deadline)
{
	int64_t left;

	if (deadline == NEVER)
		return -1;
	left = (deadline - clock_now() + MILLISECOND - 1) / MILLISECOND;
	return (int)CLAMP(left, 0, INT_MAX);
}
