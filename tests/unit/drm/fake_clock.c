// SPDX-License-Identifier: MIT
/* Simulated time: a wait jumps to the next thing that is due, so no test sleeps. */
#include <poll.h>
#include <sys/epoll.h>
#include <sys/timerfd.h>
#include <time.h>

#include "tests/unit/drm/fake_kernel.h"

WRAP(clock_gettime);
WRAP(timerfd_create);
WRAP(timerfd_settime);
WRAP(epoll_create1);
WRAP(epoll_ctl);
WRAP(epoll_wait);
WRAP(poll);

static int timer = -1;
static int64_t timer_time;

int fake_clock_gettime(clockid_t clock, struct timespec *now)
{
	if (!fake.running)
		return real_clock_gettime(clock, now);
	*now = (struct timespec){ (time_t)(fake.now / SECOND), (long)(fake.now % SECOND) };
	return 0;
}

int fake_timerfd_create(clockid_t clock, int flags)
{
	if (!fake.running)
		return real_timerfd_create(clock, flags);
	/* The fake machine never sleeps, and has no wall clock. */
	if (clock == CLOCK_REALTIME)
		return fake_error(EINVAL);
	if (fake_fails("timerfd_create", EMFILE))
		return -1;
	timer_time = NEVER;
	return timer = fake_open_eventfd();
}

void fake_forget_timer(int fd)
{
	if (fd == timer)
		timer = -1;
}

int fake_timerfd_settime(int fd, int flags, const struct itimerspec *setting,
			 struct itimerspec *old)
{
	int64_t time = setting->it_value.tv_sec * SECOND + setting->it_value.tv_nsec;

	if (!fake.running)
		return real_timerfd_settime(fd, flags, setting, old);
	REQUIRE(fd == timer && flags == TFD_TIMER_ABSTIME);
	timer_time = time ? time : NEVER;
	return 0;
}

int fake_epoll_create1(int flags)
{
	if (fake_fails("epoll_create1", EMFILE))
		return -1;
	fake.descriptors++;
	return real_epoll_create1(flags);
}

int fake_epoll_ctl(int epoll, int operation, int fd, struct epoll_event *event)
{
	if (operation == EPOLL_CTL_ADD && fake_fails("epoll_ctl", ENOMEM))
		return -1;
	return real_epoll_ctl(epoll, operation, fd, event);
}

/* Gives the time if it is still to come. */
static int64_t raise_at(int fd, int64_t time)
{
	fake_set_readable(fd, time <= fake.now);
	return time <= fake.now ? NEVER : time;
}

/* Makes readable all that is due, and gives the time of the next. */
static int64_t raise_due(void)
{
	int64_t next = timer < 0 ? NEVER : raise_at(timer, timer_time);

	for (int i = 0; i < FAKE_CARDS * FAKE_CRTCS; i++) {
		const struct fake_file *file =
			fake.cards[i / FAKE_CRTCS].flips[i % FAKE_CRTCS].file;
		int64_t time = file ? raise_at(file->fd, fake_event_time(file)) : NEVER;

		next = MIN(next, time);
	}
	return next;
}

int fake_poll(struct pollfd *pollers, nfds_t count, int timeout_ms)
{
	int64_t deadline = timeout_ms < 0 ? NEVER : fake.now + timeout_ms * MILLISECOND;

	if (!fake.running)
		return real_poll(pollers, count, timeout_ms);
	for (;;) {
		int64_t next = raise_due();
		int ready = real_poll(pollers, count, 0);

		if (ready || fake.now >= deadline)
			return ready;
		fake.now = MIN(next, deadline);
		REQUIRE(fake.now != NEVER);
	}
}

int fake_epoll_wait(int epoll, struct epoll_event *events, int count, int timeout_ms)
{
	if (!fake.running)
		return real_epoll_wait(epoll, events, count, timeout_ms);
	if (fake_poll(&(struct pollfd){ .fd = epoll, .events = POLLIN }, 1, timeout_ms) > 0)
		fake.wakeups++;
	/* A loop that never waits would never see time pass. */
	REQUIRE(fake.wakeups < 100000);
	return real_epoll_wait(epoll, events, count, 0);
}
