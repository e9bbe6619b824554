// SPDX-License-Identifier: MIT
/* The command's event loop, on poll(). */
#include "cli/common/loop.h"

#include <errno.h>
#include <poll.h>
#include <string.h>

#include "cli/common/report.h"

#define MAX_CALLBACKS 256

void loop_add(struct loop *loop, struct callback *callback, int fd, void (*call)(void *),
	      void *context)
{
	*callback = (struct callback){ fd, NEVER, call, context, .next = loop->callbacks };
	loop->callbacks = callback;
}

void loop_remove(struct loop *loop, struct callback *callback)
{
	for (struct callback **link = &loop->callbacks; *link; link = &(*link)->next)
		if (*link == callback) {
			*link = callback->next;
			return;
		}
}

static struct callback *first_ready(const struct loop *loop)
{
	struct callback *callback = loop->callbacks;

	while (callback && !callback->ready)
		callback = callback->next;
	return callback;
}

/* Uses poll() because epoll refuses regular files, and standard input may be one. */
bool loop_turn(struct loop *loop)
{
	struct pollfd fds[MAX_CALLBACKS];
	int64_t due = NEVER, now;
	struct callback *callback;
	size_t count = 0;

	for (callback = loop->callbacks; callback; callback = callback->next) {
		if (count == MAX_CALLBACKS)
			return report("more than %d things to wait for", MAX_CALLBACKS);
		fds[count++] =
			(struct pollfd){ .fd = callback->fd,
					 .events = callback->for_writing ? POLLOUT : POLLIN };
		due = MIN(due, callback->due);
	}
	if (poll(fds, count, milliseconds_until(due)) < 0)
		return errno == EINTR || report("cannot wait for events: %s", strerror(errno));

	now = clock_now();
	callback = loop->callbacks;
	for (size_t i = 0; i < count; i++, callback = callback->next) {
		callback->ready = fds[i].revents || callback->due <= now;
		if (callback->due <= now)
			callback->due = NEVER;
	}
	/* Restart from the head each time, because a callback may add and remove others. */
	while ((callback = first_ready(loop))) {
		callback->ready = false;
		callback->call(callback->context);
	}
	return true;
}
