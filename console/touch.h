/* SPDX-License-Identifier: MIT */
/* Touch screens and absolute pointers. Of several fingers, the first counts. */
#ifndef CONSOLE_TOUCH_H
#define CONSOLE_TOUCH_H

#include <scanout/display.h>

struct touch_device;

/* All zero has no devices. */
struct touch {
	struct touch_device *devices;
};

/* Opens the devices that are not open yet, and skips any that cannot be opened. */
void touch_open(struct touch *touch, int epoll);
void touch_close(struct touch *touch);

bool touch_has_input(const struct touch *touch);

/* Takes the next down, move or up, with x and y from 0 to 1 across the device. */
bool touch_take_event(struct touch *touch, struct scanout_event *event);

#endif
