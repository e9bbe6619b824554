// SPDX-License-Identifier: MIT
/* Finger painting. `paint --test` posts a stroke as events, with no screen, and checks it. */
#include <err.h>
#include <math.h>
#include <string.h>

#include <scanout/scanout.h>

#define BRUSH 6

static struct scanout_point last;

/* The shadow keeps the painting from one frame to the next, and is quick to blend on. */
static bool paint(const struct scanout_event *event, struct scanout_error *error)
{
	struct scanout_canvas *canvas = scanout_output_begin(event->output, error);
	struct scanout_line_options line = { .width = 2 * BRUSH };
	struct scanout_color ink = scanout_rgb(255, 160, 0);
	struct scanout_rect damage = { 0 };

	if (!canvas)
		return false;
	if (event->type == SCANOUT_EVENT_TOUCH_DOWN)
		last = (struct scanout_point){ event->x, event->y };
	if (event->type != SCANOUT_EVENT_FRAME) {
		scanout_draw_line(canvas, last.x, last.y, event->x, event->y, ink, &line);
		scanout_draw_circle(canvas, event->x, event->y, BRUSH, ink, NULL);
		damage = (struct scanout_rect){ (int)fmin(last.x, event->x) - BRUSH - 1,
						(int)fmin(last.y, event->y) - BRUSH - 1,
						(int)fabs(last.x - event->x) + 2 * BRUSH + 4,
						(int)fabs(last.y - event->y) + 2 * BRUSH + 4 };
		last = (struct scanout_point){ event->x, event->y };
	}
	return scanout_output_present(event->output, &damage, 1, error);
}

static bool run(struct scanout_display *display, struct scanout_error *error)
{
	struct scanout_event event;

	while (scanout_display_next_event(display, -1, &event, error)) {
		if (event.type == SCANOUT_EVENT_QUIT || event.key == 'q')
			return true;
		if ((event.type == SCANOUT_EVENT_FRAME || event.type == SCANOUT_EVENT_TOUCH_DOWN ||
		     event.type == SCANOUT_EVENT_TOUCH_MOVE) &&
		    !paint(&event, error))
			break;
	}
	return false;
}

static bool test(struct scanout_display *display, struct scanout_error *error)
{
	static const struct scanout_event script[] = {
		{ SCANOUT_EVENT_TOUCH_DOWN, .x = 100, .y = 100 },
		{ SCANOUT_EVENT_TOUCH_MOVE, .x = 300, .y = 100 },
		{ SCANOUT_EVENT_TOUCH_UP, .x = 300, .y = 100 },
		{ SCANOUT_EVENT_TOUCH_DOWN, .x = 300, .y = 300 },
		{ SCANOUT_EVENT_KEY, .key = 'q' },
	};
	const struct scanout_canvas *screen;

	for (size_t i = 0; i < sizeof(script) / sizeof(*script); i++)
		if (!scanout_display_post_event(display, &script[i], error))
			return false;
	if (!run(display, error))
		return false;
	screen = scanout_output_front(scanout_display_output(display, 0));
	if (scanout_canvas_get_pixel(screen, 200, 100).r != 255)
		errx(1, "the stroke is missing");
	if (scanout_canvas_get_pixel(screen, 300, 200).r != 0)
		errx(1, "two strokes are joined");
	return true;
}

int main(int argc, char **argv)
{
	bool is_test = argc > 1 && !strcmp(argv[1], "--test");
	struct scanout_display_options options = { .device = is_test ? "memory" : NULL,
						   .shadow = true };
	struct scanout_error error;
	struct scanout_display *display = scanout_display_open(&options, &error);
	bool done = display && (is_test ? test(display, &error)
					: scanout_display_take_console(display, &error) &&
						  run(display, &error));

	scanout_display_close(display);
	if (!done)
		errx(1, "%s", error.message);
}
