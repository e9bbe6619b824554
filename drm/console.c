// SPDX-License-Identifier: MIT
/* How a display keeps the text console off its picture: by a terminal of its own, or by a cover. */
#include "console/console.h"

#include <stdio.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>

#include "base/error.h"
#include "console/cover.h"
#include "drm/output.h"

static void leave(void *context)
{
	struct scanout_display *display = context;

	if (display->on_screen)
		display_leave(display);
	if (display->cover)
		cover_lift(display->cover);
	display_update_keyboards(display);
}

static void come_back(void *context)
{
	struct scanout_display *display = context;

	if (!display->cover)
		display_return(display);
	display_update_cover(display);
}

static bool is_replaced(void *context)
{
	const struct scanout_display *display = context;

	return display->ownership == DISPLAY_REPLACED;
}

void display_start_console(struct scanout_display *display, bool on_screen)
{
	bool is_first = on_screen && !display->on_screen && display->console;

	display->on_screen |= is_first;
	if (is_first && display->may_cover)
		display->cover = cover_create(display->epoll, &display->keyboards);
	console_start(display->console, is_first && !display->cover && !is_replaced(display));
	if (is_first) {
		resume_follow(display);
		standby_follow_devices(display);
		display_update_cover(display);
	}
}

/* A second card or a small panel hides nothing from whoever is typing. */
static bool has_the_consoles_screen(const struct scanout_display *display)
{
	struct stat consoles, ours;
	char path[96];

	if (!display->device_path || stat("/sys/class/graphics/fb0/device", &consoles) < 0)
		return !display->device_path;
	if (stat(display->device_path, &ours) < 0)
		return false;
	snprintf(path, sizeof(path), "/sys/dev/char/%u:%u/device", major(ours.st_rdev),
		 minor(ours.st_rdev));
	return stat(path, &ours) == 0 && ours.st_ino == consoles.st_ino;
}

static bool hides_a_reader(const struct scanout_display *display)
{
	struct stat terminals;

	return display->on_screen && !display->away && display->ownership != DISPLAY_REPLACED &&
	       !display->reads_vt && stat("/sys/class/tty/tty0", &terminals) == 0 &&
	       has_the_consoles_screen(display);
}

void display_update_keyboards(struct scanout_display *display)
{
	struct scanout_error trouble;

	if (display->cover)
		return;
	display->reads_vt = console_reads_vt(display->console);
	if (!hides_a_reader(display)) {
		keyboards_close(&display->keyboards);
		return;
	}
	keyboards_open(&display->keyboards, display->epoll, KEYBOARDS_GRAB);
	if (display->has_checked_keyboards || display->trouble_pending)
		return;
	display->has_checked_keyboards = true;
	if (!keyboards_any_unopened(&display->keyboards))
		return;
	error_set(&trouble, SCANOUT_ERROR_PERMISSION,
		  "what is typed still reaches the terminal under the picture: cannot open the "
		  "keyboard in /dev/input; that takes the group input, and the module evdev");
	events_report(display, &trouble);
}

void display_update_cover(struct scanout_display *display)
{
	static const enum holder holders[] = {
		[DISPLAY_OWNED] = HOLDER_US,
		[DISPLAY_RELEASED] = HOLDER_NOBODY,
		[DISPLAY_REPLACED] = HOLDER_SUCCESSOR,
	};
	bool was_on, was_bound;

	display_update_keyboards(display);
	if (!display->cover)
		return;
	display->keyboards.retry_time = 0;
	if (!cover_is_wanted(display->cover, display->cover_flags, holders[display->ownership])) {
		leave(display);
		return;
	}
	was_on = display->cover->is_on;
	was_bound = cover_put_on(display->cover, display->cover_flags);
	/* The kernel falls back to that buffer when a successor ends. */
	if (was_bound && is_replaced(display))
		fallback_clear(display);
	/* A console that has bound itself, as one with deferred takeover does, has drawn there. */
	if (was_bound && was_on && display->ownership == DISPLAY_RELEASED)
		for_each_output(output, display)
			output_invalidate(output);
	display_return(display);
}

void display_close_console(struct scanout_display *display)
{
	bool stays_covered = display->cover && display->cover_flags & SCANOUT_COVER_KEEP;

	display_leave(display);
	if (stays_covered)
		fallback_leave_picture(display);
	else if (display->cover)
		cover_lift(display->cover);
	cover_destroy(display->cover);
	display->cover = NULL;
	keyboards_close(&display->keyboards);
	console_destroy(display->console);
}

bool scanout_display_take_console(struct scanout_display *display, struct scanout_error *error)
{
	struct console_owner owner = { leave, come_back, is_replaced, display, display->epoll };

	if (!display->console && !(display->console = console_create(owner, error)))
		return false;
	console_pass_keys(display->console, display->passes_keys);
	for_each_output(output, display)
		if (output->front || output->back || (display->may_cover && is_replaced(display)))
			display_start_console(display, output->device->ops->has_console);
	return true;
}

void scanout_display_pass_keys(struct scanout_display *display, bool passes)
{
	display->passes_keys = passes;
	console_pass_keys(display->console, passes);
}

bool scanout_display_cover_console(struct scanout_display *display, unsigned flags,
				   struct scanout_error *error)
{
	display->may_cover = true;
	display->cover_flags = flags;
	if (!scanout_display_take_console(display, error))
		return false;
	display_update_cover(display);
	events_schedule(display);
	return true;
}
