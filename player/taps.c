// SPDX-License-Identifier: MIT
#include "player/taps.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/util.h"

/* A finger rolls, and a resistive screen jitters. This is a share of the longer side. */
#define REACH 0.05

static bool is_near(const struct scanout_event *down, const struct scanout_event *event)
{
	return down->output == event->output &&
	       hypot(event->x - down->x, event->y - down->y) <=
		       REACH * MAX(scanout_output_width(event->output),
				   scanout_output_height(event->output));
}

void taps_note(struct taps *taps, const struct lineup *lineup, const struct scanout_event *event)
{
	bool goes_on =
		event->type == SCANOUT_EVENT_TOUCH_MOVE || event->type == SCANOUT_EVENT_TOUCH_UP;

	/* On a dark screen nobody can see what they press. */
	if (event->type == SCANOUT_EVENT_TOUCH_DOWN && scanout_display_is_on(lineup->display))
		taps->down = *event;
	if (!goes_on || !taps->down.type)
		return;
	if (!is_near(&taps->down, event))
		taps->down.type = SCANOUT_EVENT_NONE;
	if (event->type != SCANOUT_EVENT_TOUCH_UP)
		return;
	if (taps->down.type && taps->count < MAX_WAITING_TAPS)
		taps->waiting[taps->count++] = taps->down;
	taps->down.type = SCANOUT_EVENT_NONE;
}

static void drop_first(struct taps *taps)
{
	memmove(taps->waiting, taps->waiting + 1, --taps->count * sizeof(*taps->waiting));
}

bool taps_take(struct taps *taps, const struct lineup *lineup, struct scanout_player_event *event)
{
	const struct scanout_event *tap = taps->waiting;
	const struct screen *screen = NULL;
	const struct scanout_view *view;
	struct scanout_slide *slide;
	const char *name;

	while (taps->count && !(screen = screens_find(&lineup->screens, tap->output)))
		drop_first(taps);
	slide = screen ? lineup_shown(lineup, screen) : NULL;
	if (!screen || (slide && slide->task.is_busy))
		return false;
	view = slide ? slide_view_for(slide, screen) : NULL;
	name = view ? scanout_view_tap(view, tap->x, tap->y) : NULL;
	/* The view's own text may be gone with the next update, which can start at any time. */
	free(taps->name);
	event->name = taps->name = name ? strdup(name) : NULL;
	event->type = SCANOUT_PLAYER_TAP;
	event->display = *tap;
	event->display.type = SCANOUT_EVENT_NONE;
	drop_first(taps);
	return true;
}

void taps_finish(struct taps *taps)
{
	free(taps->name);
}
