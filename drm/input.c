// SPDX-License-Identifier: MIT
/* Touch events, mapped to the upright picture, and the events that a program posts. */
#include <stdlib.h>

#include "base/error.h"
#include "drm/output.h"

struct posted {
	struct posted *next;
	struct scanout_event event;
	struct scanout_error trouble;
};

/* Touch devices are opened after the first frame, so as not to delay it. A splash needs none. */
static bool wants_devices(const struct scanout_display *display)
{
	return !display->touch_is_current && display->on_screen && display->shown &&
	       !display->may_cover;
}

bool input_has_event(const struct scanout_display *display)
{
	for_each_device(device, display)
		if (device->ops->has_event && device->ops->has_event(device))
			return true;
	return display->posted || wants_devices(display) || touch_has_input(&display->touch);
}

static void calibrate(const float *matrix, struct scanout_event *event)
{
	double x = event->x, y = event->y;

	if (matrix[0] == 0 && matrix[1] == 0)
		return;
	event->x = matrix[0] * x + matrix[1] * y + matrix[2];
	event->y = matrix[3] * x + matrix[4] * y + matrix[5];
}

void input_place_touch(struct scanout_output *output, struct scanout_event *event)
{
	int margin = output_margin(output);

	for (unsigned turn = 0; turn < scanout_output_rotation(output); turn++) {
		double x = event->x;

		event->x = event->y;
		event->y = 1 - x;
	}
	event->x = event->x * (scanout_output_width(output) + 2 * margin) - margin;
	event->y = event->y * (scanout_output_height(output) + 2 * margin) - margin;
	event->output = output;
}

static bool take_touch(struct scanout_display *display, struct scanout_event *event)
{
	struct scanout_event touch = { .type = SCANOUT_EVENT_NONE };

	if (wants_devices(display)) {
		display->touch_is_current = true;
		touch_open(&display->touch, display->epoll);
	}
	while (touch_take_event(&display->touch, &touch)) {
		/* The touch was meant for whoever has the screen. */
		if (!display->outputs || display->away || display->ownership == DISPLAY_REPLACED)
			continue;
		calibrate(display->options.touch_matrix, &touch);
		/* A touch screen is taken to lie over the whole buffer, margin and all. */
		input_place_touch(display->outputs, &touch);
		*event = touch;
		return true;
	}
	return false;
}

static bool take_from_devices(struct scanout_display *display, struct scanout_event *event)
{
	for_each_device(device, display)
		if (device->ops->take_event && device->ops->take_event(device, event))
			return true;
	return false;
}

static void drop(struct posted **link)
{
	struct posted *gone = *link;

	*link = gone->next;
	free(gone);
}

bool input_take_event(struct scanout_display *display, struct scanout_event *event)
{
	if (!display->posted)
		return take_touch(display, event) || take_from_devices(display, event);
	*event = display->posted->event;
	if (event->trouble) {
		display->posted_trouble = display->posted->trouble;
		event->trouble = &display->posted_trouble;
	}
	drop(&display->posted);
	return true;
}

void input_forget(struct scanout_display *display, const struct scanout_output *output)
{
	for (struct posted **link = &display->posted; *link;)
		if ((*link)->event.output == output)
			drop(link);
		else
			link = &(*link)->next;
}

void input_close(struct scanout_display *display)
{
	touch_close(&display->touch);
	while (display->posted)
		drop(&display->posted);
}

static bool needs_output(enum scanout_event_type type)
{
	return type == SCANOUT_EVENT_FRAME || type == SCANOUT_EVENT_OUTPUT_REMOVED ||
	       (type >= SCANOUT_EVENT_TOUCH_DOWN && type <= SCANOUT_EVENT_TOUCH_UP);
}

bool scanout_display_post_event(struct scanout_display *display, const struct scanout_event *event,
				struct scanout_error *error)
{
	struct posted **link = &display->posted;
	struct scanout_output *output = display->outputs;
	int count = 0;

	while (event->output && output && output != event->output)
		output = output->next;
	if (!output && (event->output || needs_output(event->type)))
		return fail(error, SCANOUT_ERROR_NO_DISPLAY,
			    "there is no such output for the event");
	for (; *link; link = &(*link)->next)
		count++;
	if (count == SCANOUT_MAX_POSTED_EVENTS)
		return fail(error, SCANOUT_ERROR_BUSY,
			    "over the limit of %d posted events; read some first",
			    SCANOUT_MAX_POSTED_EVENTS);
	*link = calloc(1, sizeof(**link));
	if (!*link)
		return fail_memory(error);
	(*link)->event = *event;
	if (needs_output(event->type))
		(*link)->event.output = output;
	if (event->trouble)
		(*link)->trouble = *event->trouble;
	events_schedule(display);
	return true;
}
