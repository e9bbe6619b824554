// SPDX-License-Identifier: MIT
/*
 * The display's event loop. There is no queue of events: each is read off the state that causes it,
 * so none can be lost, pile up or go out of date. One timer stands for all that is due, now or
 * later.
 */
#include <errno.h>
#include <string.h>
#include <sys/epoll.h>

#include "base/error.h"
#include "console/console.h"
#include "console/cover.h"
#include "drm/output.h"

/* Trouble that stays away for this long has passed. It is longer than any wait for a retry. */
#define QUIET_SPELL (10 * SECOND)

bool events_open(struct scanout_display *display, struct scanout_error *error)
{
	display->scan_time = display->check_time = NEVER;
	display->epoll = epoll_create1(EPOLL_CLOEXEC);
	if (display->epoll < 0)
		return fail_errno(error, errno, "cannot create the display's descriptor");
	return timer_open(&display->timer, display->epoll, error);
}

/* A card that is opened from another virtual terminal would be taken from whoever is there. */
static int64_t scan_time(const struct scanout_display *display)
{
	return display->away || display->ownership == DISPLAY_REPLACED ? NEVER : display->scan_time;
}

static int64_t cover_time(const struct scanout_display *display)
{
	return MIN(display->cover ? display->cover->front.due : NEVER,
		   display->keyboards.retry_time ? display->keyboards.retry_time : NEVER);
}

/* Returns the output that has waited longest, so that a slow caller starves none. */
static struct scanout_output *next_to_draw(const struct scanout_display *display)
{
	struct scanout_output *first = display->outputs;

	for_each_output(output, display)
		if (output_frame_time(output) < output_frame_time(first))
			first = output;
	return first;
}

void events_schedule(struct scanout_display *display)
{
	const struct scanout_output *output = next_to_draw(display);
	int64_t time = MIN(MIN(scan_time(display), cover_time(display)), display->check_time);

	if (output)
		time = MIN(time, output_frame_time(output));
	for_each_output(each, display)
		time = each->is_dark ? 0 : time;
	if (display->removed || display->reported || display->trouble_pending ||
	    display->ownership_event || console_has_event(display->console) ||
	    cover_has_key(display->cover) || input_has_event(display))
		time = 0;
	timer_set(&display->timer, time);
}

void events_report(struct scanout_display *display, const struct scanout_error *trouble)
{
	int64_t now = clock_now();

	if (now - display->trouble_time > QUIET_SPELL) {
		display->retries = 0;
		display->told = (struct once){ 0 };
	}
	display->trouble_time = now;
	if (display->trouble_pending || !once_is_new(&display->told, trouble->message, 0))
		return;
	display->trouble = *trouble;
	display->trouble_pending = true;
}

static bool take_event(struct scanout_display *display, int64_t now, struct scanout_event *event)
{
	struct scanout_output *output = next_to_draw(display);

	if (console_take_event(display->console, event) || input_take_event(display, event))
		return true;
	if (display->cover && (event->key = cover_take_key(display->cover))) {
		event->type = SCANOUT_EVENT_KEY;
	} else if (display->removed) {
		event->type = SCANOUT_EVENT_OUTPUT_REMOVED;
		event->output = display->reported = display->removed;
		display->removed = event->output->next;
		event->output->next = NULL;
	} else if (display->trouble_pending) {
		event->type = SCANOUT_EVENT_TROUBLE;
		event->trouble = &display->trouble;
		display->trouble_pending = false;
	} else if (display->ownership_event) {
		event->type = display->ownership_event;
		display->ownership_event = SCANOUT_EVENT_NONE;
	} else if (output && output_frame_time(output) <= now) {
		event->type = SCANOUT_EVENT_FRAME;
		event->output = output;
		output->wants_frame = false;
		output->flip_deadline = 0;
		output_pace(output, now);
	}
	return event->type != SCANOUT_EVENT_NONE;
}

static void do_what_is_due(struct scanout_display *display, int64_t now)
{
	for (struct scanout_output *output = display->outputs, *next; output; output = next) {
		next = output->next;
		if (output->is_dark)
			output_remove(output);
	}
	/* Scan first: a new card's console has to be known before it is seen on screen. */
	if (scan_time(display) <= now)
		scan_again(display);
	if (cover_time(display) <= now) {
		/* An application that is ending switches back to the terminal that it found. */
		if (display->ownership == DISPLAY_REPLACED && !display->away)
			display_check_for_a_while(display);
		display_check_ownership(display);
		display_update_cover(display);
	}
	/* A hang-up takes the terminal away, and the next login starts under the picture. */
	if (display->reads_vt != console_reads_vt(display->console))
		display_update_keyboards(display);
	if (display->check_time <= now)
		display_check_ownership(display);
}

bool scanout_display_next_event(struct scanout_display *display, int timeout_ms,
				struct scanout_event *event, struct scanout_error *error)
{
	int64_t now = clock_now();
	int64_t deadline = timeout_ms < 0 ? NEVER : now + timeout_ms * MILLISECOND;

	*event = (struct scanout_event){ .type = SCANOUT_EVENT_NONE };
	if (display->reported) {
		output_destroy(display->reported);
		display->reported = NULL;
		scan_sweep(display);
	}
	display_start_console(display, false);
	do {
		events_schedule(display);
		/* Even with an event at hand, so that a stream of frames cannot hide a signal. */
		if (!trigger_dispatch(display->epoll, display->timer.time <= now ? now : deadline,
				      error))
			return false;
		now = clock_now();
		do_what_is_due(display, now);
	} while (!take_event(display, now, event) && now < deadline);
	events_schedule(display);
	return true;
}

int scanout_display_fd(const struct scanout_display *display)
{
	return display->epoll;
}
