// SPDX-License-Identifier: MIT
/* The keys are fbi's, where it has them. */
#include "cli/viewer/keys.h"

#include <limits.h>
#include <sys/param.h>

#include "cli/common/report.h"

#define ZOOM_STEP  1.4142135623730951 /* two presses double it */
#define PAN_STEPS  8		      /* across the screen */
#define MAX_NUMBER 9999999

/* Sideways, an arrow that has nowhere to pan goes to another picture. */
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
		break;
	}
}

static void take_key(struct viewer *viewer, uint32_t key, int number)
{
	switch (key) {
	case SCANOUT_KEY_ENTER:
		/* For picking files: scanout show * >chosen */
		print_name(viewer->current.place.path);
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
		viewer->shows_status = !viewer->shows_status;
		break;
	case 'h':
	case '?':
		viewer->shows_help = !viewer->shows_help;
		break;
	case 'p':
		viewer_pause(viewer, !viewer->is_paused);
		break;
	default:
		take_framing_key(viewer, key, number);
	}
}

void keys_take(struct viewer *viewer, uint32_t key)
{
	const struct scanout_output *output = scanout_display_output(viewer->session->display, 0);
	int number = viewer->number;

	if (key == SCANOUT_KEY_ESCAPE || key == 'e')
		viewer->session->stopped = true;
	if (!output || !viewer->current.slide)
		return;
	if (key >= '0' && key <= '9') {
		viewer->number = MIN(number * 10 + (int)(key - '0'), MAX_NUMBER);
		return;
	}
	viewer->number = 0;
	framing_set_screen(&viewer->framing, output);
	take_key(viewer, key, number);
	viewer_refresh(viewer);
}

void keys_take_tap(struct viewer *viewer, const struct scanout_event *tap)
{
	double third = scanout_output_width(tap->output) / 3.0;

	if (tap->x < third || tap->x >= 2 * third)
		viewer_move(viewer, tap->x < third ? -1 : 1);
}
