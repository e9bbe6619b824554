// SPDX-License-Identifier: MIT
/* Turns the display's touch events into the player's touch and tap events. */
#include "player/touches.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/name.h"
#include "base/util.h"
#include "drm/painter.h"

/* How far a tap may drift, as a share of the longer side: fingers roll, resistive panels jitter. */
#define TAP_SLOP 0.05

static bool is_near(const struct scanout_event *down, const struct scanout_event *event)
{
	return down->output == event->output &&
	       hypot(event->x - down->x, event->y - down->y) <=
		       TAP_SLOP * MAX(scanout_output_width(event->output),
				      scanout_output_height(event->output));
}

static void queue_event(struct touches *touches, enum scanout_player_event_type type,
			const struct scanout_event *event)
{
	struct scanout_rect box = touches->box;
	struct queued_touch *queued = &touches->queue[touches->queue_length++];

	queued->name = touches->name ? strdup(touches->name) : NULL;
	queued->event = (struct scanout_player_event){ type, *event, .name = queued->name };
	if (queued->name)
		queued->event.within = (struct scanout_point){ (event->x - box.x) / box.width,
							       (event->y - box.y) / box.height };
}

static void queue_touch(struct touches *touches, enum scanout_event_type type)
{
	touches->latest.type = type;
	if (touches->name)
		queue_event(touches, SCANOUT_PLAYER_TOUCH, &touches->latest);
}

static void set_variable(const struct touches *touches, struct requests *requests,
			 struct lineup *lineup, const char *value)
{
	char name[MAX_NAME + 1] = TOUCH_PREFIX;

	if (touches->name && name_append(name, touches->name)) {
		requests_give(requests, lineup, name, value);
		requests_give(requests, lineup, TOUCHED_TAP, value ? touches->name : NULL);
	}
}

/* The name is copied, since the statement may be gone with the view's next update. */
static void begin(struct touches *touches, const struct lineup *lineup, const struct screen *screen,
		  const struct scanout_event *down)
{
	const struct scanout_slide *slide = lineup_shown(lineup, screen);
	const struct scanout_view *view = slide ? slide_view(slide, screen) : NULL;
	const char *name = view ? view_tap(view, down->x, down->y, &touches->box) : NULL;

	free(touches->name);
	touches->name = name ? strdup(name) : NULL;
	touches->down = touches->latest = *down;
	touches->may_be_tap = true;
	touches->was_seen = display_is_seen(lineup->display);
	queue_touch(touches, SCANOUT_EVENT_TOUCH_DOWN);
}

/* The display stops reporting a finger once another program or terminal has the screen. */
static bool is_cut_short(struct touches *touches, const struct lineup *lineup)
{
	if (screens_find(&lineup->screens, touches->down.output))
		return touches->was_seen && !display_is_seen(lineup->display);
	touches->latest.output = NULL;
	return true;
}

void touches_handle(struct touches *touches, struct requests *requests, struct lineup *lineup,
		    const struct scanout_event *event)
{
	const struct screen *screen = screens_find(&lineup->screens, event->output);
	bool is_down = event->type == SCANOUT_EVENT_TOUCH_DOWN;
	bool ends = touches->down.type && (is_cut_short(touches, lineup) || is_down);

	if (touches->down.type && !ends &&
	    (event->type == SCANOUT_EVENT_TOUCH_MOVE || event->type == SCANOUT_EVENT_TOUCH_UP)) {
		touches->latest = *event;
		touches->may_be_tap &= is_near(&touches->down, event);
		ends = event->type == SCANOUT_EVENT_TOUCH_UP;
		queue_touch(touches, event->type);
		if (ends && touches->may_be_tap)
			queue_event(touches, SCANOUT_PLAYER_TAP, &touches->down);
	} else if (ends) {
		queue_touch(touches, SCANOUT_EVENT_TOUCH_UP);
	}
	if (ends) {
		touches->down.type = SCANOUT_EVENT_NONE;
		set_variable(touches, requests, lineup, NULL);
	}
	/* On a dark screen nobody can see what they press. */
	if (is_down && screen && scanout_display_is_on(lineup->display)) {
		begin(touches, lineup, screen, event);
		set_variable(touches, requests, lineup, "yes");
	}
}

bool touches_take(struct touches *touches, struct scanout_player_event *event)
{
	if (!touches->queue_length)
		return false;
	free(touches->taken_name);
	touches->taken_name = touches->queue[0].name;
	*event = touches->queue[0].event;
	touches->queue[0] = touches->queue[1];
	touches->queue_length--;
	return true;
}

void touches_finish(struct touches *touches)
{
	for (size_t i = 0; i < touches->queue_length; i++)
		free(touches->queue[i].name);
	free(touches->taken_name);
	free(touches->name);
}
