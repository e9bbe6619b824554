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

/* The name is copied, since the view's own may be gone with its next update. */
static void name_tap(struct taps *taps, const struct lineup *lineup)
{
	const struct screen *screen = screens_find(&lineup->screens, taps->down.output);
	const struct scanout_slide *slide = screen ? lineup_shown(lineup, screen) : NULL;
	const struct scanout_view *view = slide ? slide_view(slide, screen) : NULL;
	const char *name = view ? scanout_view_tap(view, taps->down.x, taps->down.y) : NULL;

	free(taps->name);
	taps->name = name ? strdup(name) : NULL;
	taps->has_tap = screen;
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
	if (taps->down.type)
		name_tap(taps, lineup);
	taps->down.type = SCANOUT_EVENT_NONE;
}

bool taps_take(struct taps *taps, struct scanout_player_event *event)
{
	if (!taps->has_tap)
		return false;
	taps->has_tap = false;
	event->type = SCANOUT_PLAYER_TAP;
	event->display = taps->down;
	event->name = taps->name;
	return true;
}

void taps_finish(struct taps *taps)
{
	free(taps->name);
}
