/* SPDX-License-Identifier: MIT */
/* Touch screens and absolute pointers. Of several fingers, the first counts. */
#ifndef CONSOLE_TOUCH_H
#define CONSOLE_TOUCH_H

#include <scanout/display.h>

struct touch_device;

/* All zero has none. */
struct touch {
	struct touch_device *devices;
};

/* Opens those that are not open yet. One that may not be opened is passed over. */
void touch_open(struct touch *touch, int epoll);
void touch_close(struct touch *touch);

bool touch_has_input(const struct touch *touch);

/* Gives the next down, move or up, with x and y from 0 to 1 across the device. */
bool touch_take_event(struct touch *touch, struct scanout_event *event);

#endif
