// SPDX-License-Identifier: MIT
/*
 * Hotplug. A uevent is only ever a reason to scan, so nothing in one is trusted, and losing some
 * does no harm. The kernel's own arrive with or without udevd.
 */
#include <errno.h>
#include <linux/netlink.h>
#include <string.h>
#include <sys/socket.h>

#include "base/error.h"
#include "console/cover.h"
#include "drm/output.h"

#define GROUP_KERNEL 1
/* udevd repeats each uevent once it has set the node's permissions and made its links. */
#define GROUP_UDEV 2

static bool has_line(const char *message, size_t size, const char *line)
{
	return memmem(message, size, line, strlen(line) + 1);
}

static void uevents_ready(void *owner)
{
	struct scanout_display *display = owner;

	for (;;) {
		struct sockaddr_nl sender = { 0 };
		socklen_t sender_size = sizeof(sender);
		char message[8192];
		ssize_t size = recvfrom(display->uevents.fd, message, sizeof(message), 0,
					(struct sockaddr *)&sender, &sender_size);

		if (size == 0 || (size < 0 && errno != ENOBUFS))
			return;
		if (size < 0 || has_line(message, (size_t)size, "SUBSYSTEM=drm") ||
		    has_line(message, (size_t)size, "SUBSYSTEM=graphics"))
			scan_soon(display, sender.nl_pid == 0);
		if (size < 0 || has_line(message, (size_t)size, "SUBSYSTEM=input")) {
			display->touch_is_current = false;
			display->keyboards.retry_time = clock_now();
		}
		/* A new driver binds the console by itself. */
		if (display->cover &&
		    (size < 0 || has_line(message, (size_t)size, "SUBSYSTEM=vtconsole")))
			display->cover->front.due = 0;
	}
}

bool uevents_open(struct scanout_display *display, struct scanout_error *error)
{
	struct sockaddr_nl address = { .nl_family = AF_NETLINK,
				       .nl_groups = GROUP_KERNEL | GROUP_UDEV };
	int fd = socket(AF_NETLINK, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC,
			NETLINK_KOBJECT_UEVENT);

	if (trigger_open(&display->uevents, display->epoll, fd, uevents_ready, display, error) &&
	    bind(fd, (struct sockaddr *)&address, sizeof(address)) == 0)
		return true;
	error_set_errno(error, errno, "displays that come and go will be missed: no uevent socket");
	trigger_close(&display->uevents);
	return false;
}
