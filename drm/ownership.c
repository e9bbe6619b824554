// SPDX-License-Identifier: MIT
/* Who has the screen: this program, another virtual terminal, or a successor. */
#include "drm/display.h"
#include "raster/error.h"

/* No event announces a successor's first frame. */
#define SUCCESSOR_CHECK_INTERVAL (100 * MILLISECOND)
/* A successor that has lit one output gets this many checks to light the others. */
#define MAX_PARTLY_REPLACED_CHECKS 10

static void release_device(struct device *device)
{
	if (device->ops->release)
		device->ops->release(device);
}

static void release_devices(struct scanout_display *display)
{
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
	for_each_output(output, display)
		output_invalidate(output);
	scan_soon(display, false);
}

void scanout_display_release(struct scanout_display *display)
{
	if (display->ownership != DISPLAY_OWNED)
		return;
	display->ownership = DISPLAY_RELEASED;
	display->partly_replaced_checks = 0;
	display->successor_check_time = clock_now() + SUCCESSOR_CHECK_INTERVAL;
	release_devices(display);
	events_schedule(display);
}

static size_t count_replaced(struct scanout_display *display, size_t *total)
{
	size_t replaced = 0;

	*total = 0;
	for_each_output(output, display) {
		if (!output->device->ops->is_replaced)
			continue;
		replaced += output->device->ops->is_replaced(output);
		++*total;
	}
	return replaced;
}

void display_check_successor(struct scanout_display *display)
{
	size_t total, replaced = count_replaced(display, &total);

	/* With nothing to watch, the scan that finds an output starts the checks again. */
	display->successor_check_time = total ? clock_now() + SUCCESSOR_CHECK_INTERVAL : NEVER;
	display->partly_replaced_checks = replaced ? display->partly_replaced_checks + 1 : 0;
	if (!replaced ||
	    (replaced < total && display->partly_replaced_checks < MAX_PARTLY_REPLACED_CHECKS))
		return;
	display->ownership = DISPLAY_REPLACED;
	display->replaced_pending = true;
	display->successor_check_time = NEVER;
}

void display_settle_ownership(struct scanout_display *display)
{
	size_t total;

	if (display->ownership == DISPLAY_RELEASED && count_replaced(display, &total))
		display->ownership = DISPLAY_REPLACED;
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
	display->ownership = DISPLAY_OWNED;
	display->successor_check_time = NEVER;
	/* What was drawn meanwhile may never have been flushed. */
	for_each_output(output, display)
		output_invalidate(output);
	scan_soon(display, false);
	events_schedule(display);
	return true;
}
