// SPDX-License-Identifier: MIT
/* A program that names no device, takes every key, and prints each event on a line. */
#include <err.h>
#include <stdio.h>

#include <scanout/scanout.h>

static void draw(struct scanout_output *output, struct scanout_error *error)
{
	struct scanout_canvas *canvas = scanout_output_begin(output, error);

	if (!canvas)
		return;
	scanout_fill_rect(canvas,
			  (struct scanout_rect){ 0, 0, scanout_canvas_width(canvas),
						 scanout_canvas_height(canvas) },
			  scanout_rgb(0, 128, 128));
	scanout_output_present(output, NULL, 0, error);
	printf("frame %d %d\n", scanout_output_width(output), scanout_output_height(output));
}

int main(void)
{
	static const char *const touches[] = { "down", "move", "up" };
	struct scanout_error error = { 0 };
	struct scanout_display *display = scanout_display_open(NULL, &error);
	struct scanout_event event = { 0 };

	if (!display)
		errx(1, "%s", error.message);
	setlinebuf(stdout);
	scanout_display_pass_keys(display, true);
	while (!error.code && event.type != SCANOUT_EVENT_QUIT &&
	       scanout_display_next_event(display, -1, &event, &error)) {
		if (event.type == SCANOUT_EVENT_FRAME)
			draw(event.output, &error);
		else if (event.type == SCANOUT_EVENT_KEY)
			printf("key %u %u\n", event.key, event.modifiers);
		else if (event.type == SCANOUT_EVENT_QUIT)
			printf("quit %d\n", event.signal);
		else if (event.output)
			printf("%s %g %g\n", touches[event.type - SCANOUT_EVENT_TOUCH_DOWN],
			       event.x, event.y);
	}
	scanout_display_close(display);
	if (error.code)
		errx(1, "%s", error.message);
}
