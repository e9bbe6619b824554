// SPDX-License-Identifier: MIT
/* The viewer's key bindings, which follow fbi's where it has them. */
#include "cli/sources/keys.h"

#include <limits.h>

#include "cli/common/report.h"

#define ZOOM_STEP  1.4142135623730951 /* two presses double it */
#define PAN_STEPS  8		      /* across the screen */
#define MAX_NUMBER 9999999

/* Left and Right change the picture if it is too narrow to pan. */
static void take_arrow(struct viewer *viewer, int right, int down)
{
	struct framing *framing = &viewer->framing;

	if (!framing_pan(framing, right * MAX(framing->screen_width / PAN_STEPS, 1),
			 down * MAX(framing->screen_height / PAN_STEPS, 1)) &&
	    right)
		viewer_move(viewer, right);
}

static void take_framing_key(struct viewer *viewer, uint32_t key, int number)
{
	struct framing *framing = &viewer->framing;
	struct scanout_error error;

	switch (key) {
	case '+':
	case '=':
		framing_zoom(framing, framing_scale(framing) * ZOOM_STEP);
		break;
	case '-':
		framing_zoom(framing, framing_scale(framing) / ZOOM_STEP);
		break;
	case 's':
		framing_zoom(framing, number ? number / 100.0 : 1);
		break;
	case 'a':
		framing_fit(framing, SCANOUT_FIT_CONTAIN);
		break;
	case 'c':
		framing_fit(framing, SCANOUT_FIT_COVER);
		break;
	case 'r':
	case 'l':
		framing_turn(framing, key == 'r' ? 1 : -1);
		break;
	case SCANOUT_KEY_LEFT:
	case SCANOUT_KEY_RIGHT:
		take_arrow(viewer, key == SCANOUT_KEY_RIGHT ? 1 : -1, 0);
		break;
	case SCANOUT_KEY_UP:
	case SCANOUT_KEY_DOWN:
		take_arrow(viewer, 0, key == SCANOUT_KEY_DOWN ? 1 : -1);
		break;
	case SCANOUT_KEY_HOME:
	case SCANOUT_KEY_END:
		framing_pan(framing, 0, key == SCANOUT_KEY_END ? INT_MAX : -INT_MAX);
		break;
	default:
		return;
	}
	if (!framing_apply(framing, viewer->current.slide, &error))
		runner_warn(viewer->source.runner, &error);
}

static void take_key(struct keys *keys, uint32_t key, int number)
{
	struct viewer *viewer = keys->viewer;

	switch (key) {
	case SCANOUT_KEY_ENTER:
		/* For selecting files: scanout show * >chosen */
		print_name(entry_name(viewer->current.spot.entry));
		viewer_move(viewer, 1);
		break;
	case SCANOUT_KEY_PAGE_DOWN:
	case ' ':
	case 'j':
	case 'n':
		viewer_move(viewer, 1);
		break;
	case SCANOUT_KEY_PAGE_UP:
	case SCANOUT_KEY_BACKSPACE:
	case 'k':
		viewer_move(viewer, -1);
		break;
	case 'g':
		viewer_go_to(viewer, (size_t)number);
		break;
	case 'v':
		keys->shows_status = !keys->shows_status;
		break;
	case 'h':
	case '?':
		keys->shows_help = !keys->shows_help;
		break;
	case 'p':
		viewer_pause(viewer, !viewer->is_paused);
		break;
	default:
		take_framing_key(viewer, key, number);
	}
}

static void describe(struct keys *keys, char *text, size_t size)
{
	struct viewer *viewer = keys->viewer;
	struct position position = order_position(&viewer->playlist.order, viewer->current.spot);

	snprintf(text, size, "%zu/%zu    %d×%d at %.0f%%%s    %s", position.number, position.count,
		 viewer->framing.picture_width, viewer->framing.picture_height,
		 framing_scale(&viewer->framing) * 100, viewer->is_paused ? "    paused" : "",
		 entry_name(viewer->current.spot.entry));
}

/* Updates the status line and the help overlay. */
static void refresh(struct keys *keys)
{
	struct runner *runner = keys->source.runner;
	const struct scanout_output *output = scanout_display_output(runner->display, 0);
	struct viewer *viewer = keys->viewer;
	struct scanout_slide *slide = viewer->current.slide;
	struct scanout_error error;
	char status[1024] = "";

	keys->slide = slide;
	keys->was_paused = viewer->is_paused;
	if (!output || !slide)
		return;
	framing_set_screen(&viewer->framing, output);
	if (keys->shows_status)
		describe(keys, status, sizeof(status));
	if (!scanout_slide_set(slide, "scanout.status", status, &error) ||
	    !scanout_slide_set(slide, "scanout.help", keys->shows_help ? "yes" : "", &error))
		runner_warn(runner, &error);
}

static void take_typed(struct keys *keys, uint32_t key)
{
	const struct scanout_output *output =
		scanout_display_output(keys->source.runner->display, 0);
	int number = keys->number;

	if (!output || !keys->viewer->current.slide)
		return;
	if (key >= '0' && key <= '9') {
		keys->number = MIN(number * 10 + (int)(key - '0'), MAX_NUMBER);
		return;
	}
	keys->number = 0;
	framing_set_screen(&keys->viewer->framing, output);
	take_key(keys, key, number);
	refresh(keys);
}

static bool take_event(struct source *source, const struct scanout_player_event *event)
{
	struct keys *keys = CONTAINER_OF(source, struct keys, source);
	const struct scanout_event *display = &event->display;

	if (display->type == SCANOUT_EVENT_KEY)
		take_typed(keys, display->key);
	if (event->type == SCANOUT_PLAYER_TAP && !event->name) {
		double third = scanout_output_width(display->output) / 3.0;

		if (display->x < third || display->x >= 2 * third)
			viewer_move(keys->viewer, display->x < third ? -1 : 1);
	}
	return false;
}

static int64_t prepare(struct source *source)
{
	struct keys *keys = CONTAINER_OF(source, struct keys, source);

	if ((keys->shows_status || keys->shows_help) &&
	    (keys->slide != keys->viewer->current.slide ||
	     keys->was_paused != keys->viewer->is_paused))
		refresh(keys);
	return NEVER;
}

void keys_add(struct runner *runner, struct keys *keys, struct viewer *viewer)
{
	static const struct source_kind kind = { .prepare = prepare, .take_event = take_event };

	*keys = (struct keys){ .viewer = viewer };
	runner_add(runner, &keys->source, &kind);
}
