// SPDX-License-Identifier: MIT
/*
 * A multi-touch screen, made with uinput, that lasts until standard input ends. Each line there is
 * "X Y", which puts a finger down or moves it, or "up". Neither axis starts at zero.
 * The argument is the finger's slot, and 0 if there is none.
 */
#include <err.h>
#include <fcntl.h>
#include <linux/uinput.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static int device;

static void check(bool succeeded)
{
	if (!succeeded)
		err(1, "/dev/uinput");
}

static void add_axis(__u16 code, int minimum, int maximum)
{
	struct uinput_abs_setup axis = { code, { .minimum = minimum, .maximum = maximum } };

	check(!ioctl(device, UI_ABS_SETUP, &axis));
}

static void emit(__u16 type, __u16 code, long value)
{
	struct input_event event = { .type = type, .code = code, .value = (int)value };

	check(write(device, &event, sizeof(event)) == sizeof(event));
}

static void create(void)
{
	check((device = open("/dev/uinput", O_WRONLY)) >= 0);
	check(!ioctl(device, UI_SET_PROPBIT, INPUT_PROP_DIRECT));
	check(!ioctl(device, UI_SET_EVBIT, EV_KEY));
	check(!ioctl(device, UI_SET_KEYBIT, BTN_TOUCH));
	check(!ioctl(device, UI_SET_EVBIT, EV_ABS));
	add_axis(ABS_X, 1000, 3000);
	add_axis(ABS_Y, -500, 500);
	add_axis(ABS_MT_POSITION_X, 1000, 3000);
	add_axis(ABS_MT_POSITION_Y, -500, 500);
	add_axis(ABS_MT_SLOT, 0, 4);
	add_axis(ABS_MT_TRACKING_ID, 0, 65535);
	check(!ioctl(device, UI_DEV_SETUP, &(struct uinput_setup){ .name = "Lab touch screen" }));
	check(!ioctl(device, UI_DEV_CREATE));
}

int main(int argc, char **argv)
{
	char line[64];

	create();
	fputs("ready\n", stderr);
	while (fgets(line, sizeof(line), stdin)) {
		char *rest;
		long x = strtol(line, &rest, 10), y = strtol(rest, NULL, 10);
		bool is_down = rest != line;

		emit(EV_ABS, ABS_MT_SLOT, argc > 1 ? strtol(argv[1], NULL, 10) : 0);
		emit(EV_ABS, ABS_MT_TRACKING_ID, is_down ? 1 : -1);
		emit(EV_KEY, BTN_TOUCH, is_down);
		if (is_down) {
			emit(EV_ABS, ABS_MT_POSITION_X, x);
			emit(EV_ABS, ABS_MT_POSITION_Y, y);
			emit(EV_ABS, ABS_X, x);
			emit(EV_ABS, ABS_Y, y);
		}
		emit(EV_SYN, SYN_REPORT, 0);
	}
	return 0;
}
