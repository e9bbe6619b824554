// SPDX-License-Identifier: MIT
/* Switching the outputs off and on, and their backlight. */
#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/error.h"
#include "drm/output.h"

#define BACKLIGHTS "/sys/class/backlight"

bool display_keep_off(struct scanout_display *display, struct scanout_error *error)
{
	bool done = true;

	for_each_output(output, display)
		if (display->is_off && !display->away && output->device->ops->switch_off)
			done &= output->device->ops->switch_off(output, done ? error : NULL);
	return done;
}

void display_switch_on(struct scanout_display *display)
{
	if (!display->is_off)
		return;
	display->is_off = false;
	for_each_output(output, display)
		output_invalidate(output);
}

bool scanout_display_set_power(struct scanout_display *display, bool on,
			       struct scanout_error *error)
{
	bool done;

	if (display->ownership == DISPLAY_REPLACED)
		return fail(error, SCANOUT_ERROR_BUSY,
			    "another program has the display, and only it can switch it %s",
			    on ? "on" : "off");
	display->is_off |= !on;
	done = on || display_keep_off(display, error);
	if (on || !done)
		display_switch_on(display);
	display_check_for_a_while(display);
	events_schedule(display);
	return done;
}

bool scanout_display_is_on(const struct scanout_display *display)
{
	return !display->is_off;
}

static int open_attribute(const char *backlight, const char *name, int mode)
{
	char path[320];

	snprintf(path, sizeof(path), "%s/%s", backlight, name);
	return open(path, mode | O_CLOEXEC);
}

static long read_highest_level(const char *backlight)
{
	int fd = open_attribute(backlight, "max_brightness", O_RDONLY);
	char text[16] = "";

	if (fd < 0)
		return 0;
	if (read(fd, text, sizeof(text) - 1) < 0)
		*text = '\0';
	close(fd);
	return strtol(text, NULL, 10);
}

static bool set_backlight(const char *backlight, double percent, struct scanout_error *error)
{
	long highest = read_highest_level(backlight);
	/* Only 0 may put the light out, however few steps it has. */
	long level = MAX(lround((double)highest * percent / 100), percent > 0);
	bool done;
	int fd;

	if (highest < 1)
		return fail(error, SCANOUT_ERROR_SYSTEM,
			    "%s/max_brightness gives no levels; check the backlight's driver",
			    backlight);
	fd = open_attribute(backlight, "brightness", O_WRONLY | O_TRUNC);
	done = fd >= 0 && dprintf(fd, "%ld\n", level) > 0;
	if (!done && errno == EACCES)
		error_set(
			error, SCANOUT_ERROR_PERMISSION,
			"no permission to write %s/brightness; run as root, or grant it by a udev rule",
			backlight);
	else if (!done)
		error_set_errno(error, errno, "cannot write %s/brightness", backlight);
	if (fd >= 0)
		close(fd);
	return done;
}

bool scanout_display_set_brightness(struct scanout_display *display, double percent,
				    struct scanout_error *error)
{
	glob_t found = { 0 };
	bool done = true;

	if (!(percent >= 0 && percent <= 100))
		return fail(error, SCANOUT_ERROR_INVALID, "brightness is from 0 to 100, not %g",
			    percent);
	if (!display_is_hardware(display))
		return fail(error, SCANOUT_ERROR_UNSUPPORTED, "%s has no backlight",
			    display->kind->noun);
	if (glob(BACKLIGHTS "/*", 0, NULL, &found) != 0)
		done = fail(error, SCANOUT_ERROR_UNSUPPORTED,
			    "there is no backlight in " BACKLIGHTS "; load the panel's driver or, "
			    "for a monitor, use its own controls");
	for (size_t i = 0; i < found.gl_pathc; i++)
		done &= set_backlight(found.gl_pathv[i], percent, done ? error : NULL);
	globfree(&found);
	return done;
}
