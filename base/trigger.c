// SPDX-License-Identifier: MIT
/* Registers descriptors and timerfds with epoll, and dispatches their callbacks. */
#include "base/trigger.h"

#include <errno.h>
#include <sys/epoll.h>
#include <sys/timerfd.h>
#include <time.h>
#include <unistd.h>

#include "base/error.h"

bool trigger_open(struct trigger *trigger, int epoll, int fd, void (*ready)(void *owner),
		  void *owner, struct scanout_error *error)
{
	struct epoll_event event = { .events = EPOLLIN, .data.ptr = trigger };

	if (fd < 0 || epoll_ctl(epoll, EPOLL_CTL_ADD, fd, &event) < 0) {
		error_set_errno(error, errno, "cannot listen for the display's events");
		if (fd >= 0)
			close(fd);
		return false;
	}
	*trigger = (struct trigger){ epoll, fd, ready, owner };
	return true;
}

bool trigger_open_urgent(struct trigger *trigger, int epoll, int fd, void (*ready)(void *owner),
			 void *owner)
{
	struct epoll_event event = { .events = EPOLLPRI, .data.ptr = trigger };

	return trigger_open(trigger, epoll, fd, ready, owner, NULL) &&
	       epoll_ctl(epoll, EPOLL_CTL_MOD, fd, &event) == 0;
}

void trigger_close(struct trigger *trigger)
{
	if (!trigger_is_open(trigger))
		return;
	/* Closing alone would leave it in the set while a forked child has a copy. */
	epoll_ctl(trigger->epoll, EPOLL_CTL_DEL, trigger->fd, NULL);
	close(trigger->fd);
	*trigger = (struct trigger){ .fd = -1 };
}

bool trigger_wake_on(int epoll, int fd, struct scanout_error *error)
{
	return (fd >= 0 && epoll >= 0 &&
		!epoll_ctl(epoll, EPOLL_CTL_ADD, fd, &(struct epoll_event){ .events = EPOLLIN })) ||
	       fail_errno(error, errno, "cannot listen for events");
}

/* The timer is never read, so it stays readable until it is set to a later time. */
static void leave_unread(void *owner)
{
	(void)owner;
}

bool timer_open(struct timer *timer, int epoll, struct scanout_error *error)
{
	timer->time = NEVER;
	return trigger_open(&timer->trigger, epoll, timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC),
			    leave_unread, NULL, error);
}

void timer_set(struct timer *timer, int64_t time)
{
	struct itimerspec setting = { 0 };

	/* A time of 0 would disarm the timerfd. */
	time = MAX(time, 1);
	if (time == timer->time)
		return;
	if (time != NEVER) {
		setting.it_value.tv_sec = (time_t)(time / SECOND);
		setting.it_value.tv_nsec = (long)(time % SECOND);
	}
	timerfd_settime(timer->trigger.fd, TFD_TIMER_ABSTIME, &setting, NULL);
	timer->time = time;
}

bool trigger_dispatch(int epoll, int64_t deadline, struct scanout_error *error)
{
	struct epoll_event events[16];
	int count = epoll_wait(epoll, events, ARRAY_SIZE(events), milliseconds_until(deadline));

	if (count < 0 && errno != EINTR)
		return fail_errno(error, errno, "cannot wait for the display's events");
	for (int i = 0; i < count; i++) {
		struct trigger *trigger = events[i].data.ptr;

		if (trigger && trigger_is_open(trigger))
			trigger->ready(trigger->owner);
	}
	return true;
}
