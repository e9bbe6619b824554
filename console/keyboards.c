// SPDX-License-Identifier: MIT
#include "console/keyboards.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/input.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

static void read_devices(void *owner)
{
	struct keyboards *keyboards = owner;

	for (size_t i = 0; i < MAX_INPUT_DEVICES; i++) {
		struct trigger *device = &keyboards->devices[i];
		struct input_event event;

		if (!trigger_is_open(device))
			continue;
		while (read(device->fd, &event, sizeof(event)) == sizeof(event))
			keyboards->has_escape |=
				event.type == EV_KEY && event.code == KEY_ESC && event.value == 1;
		if (errno != EAGAIN)
			trigger_close(device);
	}
}

/* For type 0, the codes are the types of event. */
static bool allow_only(int fd, uint32_t type, unsigned long codes)
{
	struct input_mask mask = { type, sizeof(codes), (uintptr_t)&codes };

	return ioctl(fd, EVIOCSMASK, &mask) == 0;
}

void keyboards_open(struct keyboards *keyboards, int epoll)
{
	for (int i = 0; i < MAX_INPUT_DEVICES; i++) {
		struct trigger *device = &keyboards->devices[i];
		char path[32];

		snprintf(path, sizeof(path), "/dev/input/event%d", i);
		if (!trigger_is_open(device) &&
		    trigger_open(device, epoll, open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC),
				 read_devices, keyboards, NULL) &&
		    !(allow_only(device->fd, 0, 1UL << EV_KEY) &&
		      allow_only(device->fd, EV_KEY, 1UL << KEY_ESC)))
			trigger_close(device);
	}
}

void keyboards_close(struct keyboards *keyboards)
{
	for (size_t i = 0; i < MAX_INPUT_DEVICES; i++)
		trigger_close(&keyboards->devices[i]);
	keyboards->has_escape = false;
}
