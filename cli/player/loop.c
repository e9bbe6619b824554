// SPDX-License-Identifier: MIT
#include "cli/player/loop.h"

#include <errno.h>
#include <limits.h>
#include <math.h>
#include <poll.h>
#include <string.h>
#include <sys/param.h>
#include <time.h>

#include "cli/report.h"

#define MAX_WATCHES 160

int64_t loop_now(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

int64_t loop_after(double seconds)
{
	return loop_now() + llround(seconds * 1000);
}

void loop_add(struct loop *loop, struct watch *watch, int fd, void (*call)(void *), void *context)
{
	*watch = (struct watch){ fd, NEVER, call, context, .next = loop->watches };
	loop->watches = watch;
}

void loop_remove(struct loop *loop, struct watch *watch)
{
	for (struct watch **link = &loop->watches; *link; link = &(*link)->next)
		if (*link == watch) {
			*link = watch->next;
			return;
		}
}

static struct watch *first_ready(const struct loop *loop)
{
	struct watch *watch = loop->watches;

	while (watch && !watch->ready)
		watch = watch->next;
	return watch;
}

/* poll(), since epoll refuses a regular file, which standard input may be. */
bool loop_turn(struct loop *loop)
{
	struct pollfd fds[MAX_WATCHES];
	int64_t due = NEVER, now = loop_now();
	struct watch *watch;
	size_t count = 0;

	for (watch = loop->watches; watch; watch = watch->next) {
		if (count == MAX_WATCHES)
			return report("more than %d things to wait for", MAX_WATCHES);
		fds[count++] = (struct pollfd){ .fd = watch->fd,
						.events = watch->for_writing ? POLLOUT : POLLIN };
		due = MIN(due, watch->due);
	}
	if (poll(fds, count, due == NEVER ? -1 : (int)MIN(MAX(due - now, 0), INT_MAX)) < 0)
		return errno == EINTR || report("cannot wait for events: %s", strerror(errno));

	now = loop_now();
	watch = loop->watches;
	for (size_t i = 0; i < count; i++, watch = watch->next) {
		watch->ready = fds[i].revents || watch->due <= now;
		if (watch->due <= now)
			watch->due = NEVER;
	}
	/* From the top each time, because a call may add and remove watches. */
	while ((watch = first_ready(loop))) {
		watch->ready = false;
		watch->call(watch->context);
	}
	return true;
}
