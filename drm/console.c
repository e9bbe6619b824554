// SPDX-License-Identifier: MIT
/* How a display keeps the text console off its picture: by a terminal of its own, or by a cover. */
#include "console/console.h"

#include "console/cover.h"
#include "drm/output.h"

static void leave(void *context)
{
	struct scanout_display *display = context;

	if (display->on_screen)
		display_leave(display);
	if (display->cover)
		cover_lift(display->cover);
}

static void come_back(void *context)
{
	struct scanout_display *display = context;

	if (display->cover)
		display_update_cover(display);
	else
		display_return(display);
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
		display->cover = cover_create(display->epoll);
	console_start(display->console, is_first && !display->cover && !is_replaced(display));
	if (is_first) {
		standby_follow_devices(display);
		display_update_cover(display);
	}
}

void display_update_cover(struct scanout_display *display)
{
	static const enum holder holders[] = {
		[DISPLAY_OWNED] = HOLDER_US,
		[DISPLAY_RELEASED] = HOLDER_NOBODY,
		[DISPLAY_REPLACED] = HOLDER_SUCCESSOR,
	};

	if (!display->cover)
		return;
	if (!cover_is_wanted(display->cover, display->cover_flags, holders[display->ownership])) {
		leave(display);
		return;
	}
	/* The kernel falls back to that buffer when a successor ends. */
	if (cover_put_on(display->cover, display->cover_flags) && is_replaced(display))
		fallback_clear(display);
	display_return(display);
}

void display_close_console(struct scanout_display *display)
{
	bool stays_covered = display->cover && display->cover_flags & SCANOUT_COVER_KEEP;

	display_leave(display);
	if (stays_covered)
		fallback_take_picture(display);
	else if (display->cover)
		cover_lift(display->cover);
	cover_destroy(display->cover);
	display->cover = NULL;
	console_destroy(display->console);
}

bool scanout_display_take_console(struct scanout_display *display, struct scanout_error *error)
{
	struct console_owner owner = { leave, come_back, is_replaced, display, display->epoll };

	if (!display->console && !(display->console = console_create(owner, error)))
		return false;
	for_each_output(output, display)
		if (output->front || output->back || (display->may_cover && is_replaced(display)))
			display_start_console(display, output->device->ops->has_console);
	return true;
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
