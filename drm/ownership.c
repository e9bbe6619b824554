// SPDX-License-Identifier: MIT
/* Who has the screen: this program, another virtual terminal, or a successor. */
#include "base/error.h"
#include "drm/output.h"

/* No event announces a successor's first frame. */
#define CHECK_INTERVAL (100 * MILLISECOND)
/* What the kernel does about an event comes up to this long after it. */
#define AFTERMATH SECOND
/* A successor that has lit one output gets this many checks to light the others. */
#define MAX_PARTLY_REPLACED_CHECKS 10

static void release_device(struct device *device)
{
	if (device->ops->release)
		device->ops->release(device);
}

static void release_devices(struct scanout_display *display)
{
	for_each_output(output, display)
		if (output->lit && output->device->ops->prepare_handover)
			output->device->ops->prepare_handover(output);
	for_each_device(device, display)
		release_device(device);
}

bool device_enter(struct device *device, struct scanout_error *error)
{
	return !device->ops->acquire || device->ops->acquire(device, error);
}

void device_leave(struct device *device)
{
	if (device->display->ownership != DISPLAY_OWNED)
		release_device(device);
}

static void invalidate_outputs(struct scanout_display *display)
{
	for_each_output(output, display)
		output_invalidate(output);
}

void display_leave(struct scanout_display *display)
{
	display->away = true;
	release_devices(display);
}

void display_return(struct scanout_display *display)
{
	if (!display->away)
		return;
	display->away = false;
	display->check_time = 0;
	invalidate_outputs(display);
	scan_soon(display, false);
}

static void set_ownership(struct scanout_display *display, enum ownership ownership)
{
	display->ownership = ownership;
	display->partly_replaced_checks = 0;
	display->check_time = ownership == DISPLAY_OWNED ? NEVER : 0;
	display_update_cover(display);
}

void scanout_display_release(struct scanout_display *display)
{
	if (display->ownership != DISPLAY_OWNED)
		return;
	release_devices(display);
	set_ownership(display, DISPLAY_RELEASED);
	if (!display->away)
		fallback_take_picture(display);
	events_schedule(display);
}

static bool is_replaced(struct scanout_output *output)
{
	const struct scanout_display *display = output->device->display;

	/* Until a first frame has been tried, what is there was left by an earlier program. */
	if (!output->lit && !output->refused && !display->away && !display->is_off)
		return false;
	return output_whose_frame(output) == FRAME_OF_ANOTHER || fallback_is_overdrawn(output);
}

static size_t count_replaced(struct scanout_display *display, size_t *total)
{
	size_t replaced = 0;

	*total = 0;
	for_each_output(output, display) {
		if (!output->device->ops->whose_frame)
			continue;
		replaced += is_replaced(output);
		++*total;
	}
	return replaced;
}

void display_set_replaced(struct scanout_display *display)
{
	set_ownership(display, DISPLAY_REPLACED);
	display->ownership_event = SCANOUT_EVENT_REPLACED;
	display->is_off = false;
	if (!display_stands_by(display))
		return;
	if ((display->openers.of_fallback || display->successor_uses_fbdev) && display->outputs)
		fallback_show(display->outputs);
	/* Standing by can last for months. */
	for_each_output(output, display)
		if (!output->back && output_whose_frame(output) != FRAME_OF_OURS)
			output_drop_buffers(output);
}

/* The kernel puts its console's buffer back at a hotplug, a switch or a terminal's reset. */
static void repaint_if_lost(struct scanout_output *output, bool in_aftermath)
{
	const struct scanout_display *display = output->device->display;
	bool was_left = in_aftermath && display_stands_by(display) && !display->openers.of_cards;
	enum frame_owner shown = output_whose_frame(output);

	if (output->refused
		    ? was_left
		    : output->lit && ((shown == FRAME_OF_CONSOLE && !fallback_fits(output)) ||
				      (shown == FRAME_OF_NOBODY && was_left)))
		output_invalidate(output);
}

/* Returns whether to keep polling. */
static bool poll_successor(struct scanout_display *display, bool in_aftermath)
{
	size_t total, replaced = count_replaced(display, &total);

	display->partly_replaced_checks = replaced ? display->partly_replaced_checks + 1 : 0;
	/* The kernel shows that one buffer on every output. */
	display->successor_uses_fbdev = replaced && !display_shows_a_successor(display);
	if (replaced && (replaced == total || display->successor_uses_fbdev ||
			 display->partly_replaced_checks >= MAX_PARTLY_REPLACED_CHECKS)) {
		display_set_replaced(display);
		return true;
	}
	if (display->is_off) {
		display_keep_off(display, NULL);
		return total && (!display_stands_by(display) || display->openers.of_cards);
	}
	for_each_output(output, display)
		if (!replaced && !display->away && output->device->ops->whose_frame)
			repaint_if_lost(output, in_aftermath);
	/* With nothing to watch, the scan that finds an output starts the checks again. */
	return total;
}

/* Returns whether to keep polling, as is needed for a successor whose opening was not seen. */
static bool poll_vacancy(struct scanout_display *display, bool in_aftermath)
{
	if (!display_stands_by(display))
		return false;
	if (!standby_is_vacant(display, in_aftermath))
		return !display->away && !display->openers.of_cards &&
		       !display->openers.of_fallback;
	invalidate_outputs(display);
	set_ownership(display, DISPLAY_RELEASED);
	display->ownership_event = SCANOUT_EVENT_VACATED;
	return true;
}

void display_check_ownership(struct scanout_display *display)
{
	bool in_aftermath = clock_now() < display->aftermath_end, goes_on = false;

	if (display->ownership == DISPLAY_RELEASED)
		goes_on = poll_successor(display, in_aftermath) || in_aftermath;
	else if (display->ownership == DISPLAY_REPLACED)
		goes_on = poll_vacancy(display, in_aftermath) || in_aftermath;
	display->openers.has_left_fallback = false;
	display->fallback.checks++;
	display->check_time = goes_on ? clock_now() + CHECK_INTERVAL : NEVER;
}

void display_check_for_a_while(struct scanout_display *display)
{
	if (display->ownership == DISPLAY_OWNED)
		return;
	display->aftermath_end = clock_now() + AFTERMATH;
	display->check_time = 0;
}

void display_settle_ownership(struct scanout_display *display)
{
	size_t total;

	if (display->ownership == DISPLAY_RELEASED && count_replaced(display, &total))
		set_ownership(display, DISPLAY_REPLACED);
}

bool scanout_display_successor_uses_fbdev(const struct scanout_display *display)
{
	return display->ownership == DISPLAY_REPLACED && display->successor_uses_fbdev;
}

bool scanout_display_reclaim(struct scanout_display *display, struct scanout_error *error)
{
	size_t total;

	if (display->ownership == DISPLAY_OWNED)
		return true;
	if (display->ownership == DISPLAY_REPLACED || count_replaced(display, &total))
		return fail(error, SCANOUT_ERROR_BUSY,
			    "another program has taken over the display");
	for_each_device(device, display) {
		if (!display->away && !device->gone && !device_enter(device, error)) {
			release_devices(display);
			return false;
		}
	}
	set_ownership(display, DISPLAY_OWNED);
	/* What was drawn meanwhile may never have been flushed. */
	invalidate_outputs(display);
	scan_soon(display, false);
	events_schedule(display);
	return true;
}
