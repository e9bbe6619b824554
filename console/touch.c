// SPDX-License-Identifier: MIT
/* Finds touch devices through libevdev, and turns their reports into down, move and up. */
#include "console/touch.h"

#if WITH_TOUCH

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <libevdev/libevdev.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/path.h"
#include "base/trigger.h"

struct touch_device {
	struct touch_device *next;
	struct trigger node;
	struct libevdev *evdev;
	char name[16];
	bool has_input, has_gone;
	bool is_down; /* as last reported, like `x` and `y` */
	double x, y;
	int slot; /* of the finger that counts */
};

static void note_input(void *owner)
{
	struct touch_device *device = owner;

	device->has_input = true;
}

static void destroy(struct touch_device **link)
{
	struct touch_device *device = *link;

	*link = device->next;
	libevdev_free(device->evdev);
	trigger_close(&device->node);
	free(device);
}

/* Closing a node makes the kernel wait, so one with no absolute axes is not even opened. */
static bool may_have_axes(const char *name)
{
	char path[96], bits[4] = "";
	int fd;

	snprintf(path, sizeof(path), "/sys/class/input/%s/device/capabilities/abs", name);
	fd = open(path, O_RDONLY | O_CLOEXEC);
	if (fd < 0)
		return true;
	if (read(fd, bits, 2) < 0)
		*bits = '\0';
	close(fd);
	return strcmp(bits, "0\n") != 0;
}

static bool has_axes(const struct libevdev *evdev, unsigned x, unsigned y)
{
	return libevdev_get_abs_maximum(evdev, x) > libevdev_get_abs_minimum(evdev, x) &&
	       libevdev_get_abs_maximum(evdev, y) > libevdev_get_abs_minimum(evdev, y);
}

static bool has_key(const struct libevdev *evdev, unsigned key)
{
	return libevdev_has_event_code(evdev, EV_KEY, key);
}

static bool has_slots(const struct libevdev *evdev)
{
	return libevdev_get_num_slots(evdev) > 0 &&
	       has_axes(evdev, ABS_MT_POSITION_X, ABS_MT_POSITION_Y);
}

/* A touchpad has the same axes, but they are no place on the screen. A joystick has no such key. */
static bool points_at_screen(const struct libevdev *evdev)
{
	if (has_key(evdev, BTN_TOOL_FINGER) && !libevdev_has_property(evdev, INPUT_PROP_DIRECT))
		return false;
	return has_slots(evdev) || (has_axes(evdev, ABS_X, ABS_Y) &&
				    (has_key(evdev, BTN_TOUCH) || has_key(evdev, BTN_LEFT)));
}

static void keep_quiet(const struct libevdev *evdev, enum libevdev_log_priority priority,
		       void *data, const char *file, int line, const char *function,
		       const char *format, va_list arguments)
{
	(void)evdev, (void)priority, (void)data, (void)file, (void)line, (void)function,
		(void)format, (void)arguments;
}

static void open_device(struct touch *touch, int epoll, const char *path)
{
	struct touch_device *device = touch->devices;
	const char *name = base_name(path);

	while (device && (device->has_gone || strcmp(device->name, name) != 0))
		device = device->next;
	if (device || !may_have_axes(name) || !(device = calloc(1, sizeof(*device))))
		return;
	snprintf(device->name, sizeof(device->name), "%s", name);
	device->next = touch->devices;
	touch->devices = device;
	device->evdev = libevdev_new();
	if (device->evdev)
		libevdev_set_device_log_function(device->evdev, keep_quiet, LIBEVDEV_LOG_ERROR,
						 NULL);
	if (!device->evdev ||
	    !trigger_open(&device->node, epoll, open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC),
			  note_input, device, NULL) ||
	    libevdev_set_fd(device->evdev, device->node.fd) || !points_at_screen(device->evdev))
		destroy(&touch->devices);
}

void touch_open(struct touch *touch, int epoll)
{
	glob_t found = { 0 };

	/* A new device may have the name of one whose removal is still to be read. */
	for (struct touch_device *device = touch->devices; device; device = device->next)
		device->has_input |= device->has_gone |=
			ioctl(device->node.fd, EVIOCGVERSION, &(int){ 0 }) < 0;
	if (glob("/dev/input/event[0-9]*", 0, NULL, &found) == 0)
		for (size_t i = 0; i < found.gl_pathc; i++)
			open_device(touch, epoll, found.gl_pathv[i]);
	globfree(&found);
}

void touch_close(struct touch *touch)
{
	while (touch->devices)
		destroy(&touch->devices);
}

bool touch_has_input(const struct touch *touch)
{
	const struct touch_device *device = touch->devices;

	while (device && !device->has_input)
		device = device->next;
	return device;
}

/* As in libinput, the largest value is the last step and not the far edge. */
static double share_of(const struct libevdev *evdev, unsigned axis, int value)
{
	double least = libevdev_get_abs_minimum(evdev, axis);

	return (value - least) / (libevdev_get_abs_maximum(evdev, axis) - least + 1);
}

static bool is_active(const struct libevdev *evdev, int slot)
{
	return libevdev_get_slot_value(evdev, (unsigned)slot, ABS_MT_TRACKING_ID) >= 0;
}

/* Some controllers number their fingers from 1, or never use a number twice in a row. */
static int first_active_slot(const struct libevdev *evdev)
{
	for (int slot = 0; slot < libevdev_get_num_slots(evdev); slot++)
		if (is_active(evdev, slot))
			return slot;
	return 0;
}

/* Returns whether there is a contact, and only then stores its position. */
static bool read_contact(const struct libevdev *evdev, int slot, double *x, double *y)
{
	bool uses_slot = has_slots(evdev);
	bool is_down = uses_slot ? is_active(evdev, slot)
				 : libevdev_get_event_value(evdev, EV_KEY, BTN_TOUCH) ||
					   libevdev_get_event_value(evdev, EV_KEY, BTN_LEFT);

	if (is_down && uses_slot) {
		*x = share_of(evdev, ABS_MT_POSITION_X,
			      libevdev_get_slot_value(evdev, (unsigned)slot, ABS_MT_POSITION_X));
		*y = share_of(evdev, ABS_MT_POSITION_Y,
			      libevdev_get_slot_value(evdev, (unsigned)slot, ABS_MT_POSITION_Y));
	} else if (is_down) {
		*x = share_of(evdev, ABS_X, libevdev_get_event_value(evdev, EV_ABS, ABS_X));
		*y = share_of(evdev, ABS_Y, libevdev_get_event_value(evdev, EV_ABS, ABS_Y));
	}
	return is_down;
}

/* Reads to the end of a report. After an overflow, libevdev catches up with the state by itself. */
static bool read_report(struct touch_device *device)
{
	struct input_event input;
	int status;

	while ((status = libevdev_next_event(device->evdev, LIBEVDEV_READ_FLAG_NORMAL, &input)) ==
	       LIBEVDEV_READ_STATUS_SUCCESS)
		if (input.type == EV_SYN && input.code == SYN_REPORT)
			return true;
	if (status == LIBEVDEV_READ_STATUS_SYNC) {
		while (libevdev_next_event(device->evdev, LIBEVDEV_READ_FLAG_SYNC, &input) ==
		       LIBEVDEV_READ_STATUS_SYNC)
			continue;
		return true;
	}
	device->has_gone |= status != -EAGAIN;
	return device->has_input = device->has_gone;
}

static bool take_change(struct touch_device *device, struct scanout_event *event)
{
	double x = device->x, y = device->y;
	bool was_down = device->is_down;

	if (!was_down)
		device->slot = first_active_slot(device->evdev);
	device->is_down = !device->has_gone &&
			  read_contact(device->evdev, device->slot, &device->x, &device->y);
	if (device->is_down == was_down && device->x == x && device->y == y)
		return false;
	event->type = !device->is_down ? SCANOUT_EVENT_TOUCH_UP
		      : was_down       ? SCANOUT_EVENT_TOUCH_MOVE
				       : SCANOUT_EVENT_TOUCH_DOWN;
	event->x = device->x;
	event->y = device->y;
	return true;
}

bool touch_take_event(struct touch *touch, struct scanout_event *event)
{
	for (struct touch_device **link = &touch->devices, *device; (device = *link);) {
		if (device->has_gone && !device->is_down)
			destroy(link);
		else if (!device->has_input || !read_report(device))
			link = &device->next;
		else if (take_change(device, event))
			return true;
	}
	return false;
}

#else

void touch_open(struct touch *touch, int epoll)
{
	(void)touch, (void)epoll;
}

void touch_close(struct touch *touch)
{
	(void)touch;
}

bool touch_has_input(const struct touch *touch)
{
	(void)touch;
	return false;
}

bool touch_take_event(struct touch *touch, struct scanout_event *event)
{
	(void)touch, (void)event;
	return false;
}

#endif
