// SPDX-License-Identifier: MIT
/*
 * Testing your own drawing code with no display. That code draws on a canvas, and cannot tell one
 * in memory from a screen. Give a file name to look at the result.
 */
#include <stdio.h>
#include <stdlib.h>

#include <scanout/scanout.h>

/* The code under test. */
static void draw_battery(struct scanout_canvas *canvas, int percent)
{
	struct scanout_color white = scanout_rgb(255, 255, 255);
	struct scanout_color charge =
		percent < 20 ? scanout_rgb(240, 72, 72) : scanout_rgb(64, 208, 128);

	scanout_canvas_clear(canvas, scanout_rgb(0, 0, 0));
	scanout_fill_rect(canvas, (struct scanout_rect){ 20, 20, 216, 96 }, white);
	scanout_fill_rect(canvas, (struct scanout_rect){ 236, 48, 12, 40 }, white);
	scanout_fill_rect(canvas, (struct scanout_rect){ 24, 24, 208, 88 }, scanout_rgb(0, 0, 0));
	scanout_fill_rect(canvas, (struct scanout_rect){ 28, 28, 2 * percent, 80 }, charge);
}

static int expect(const struct scanout_canvas *canvas, int x, int y, uint32_t argb,
		  const char *what)
{
	uint32_t found = scanout_color_to_argb(scanout_canvas_get_pixel(canvas, x, y));

	printf("%s: %s\n", found == argb ? "ok" : "FAILED", what);
	return found != argb;
}

int main(int argc, char **argv)
{
	struct scanout_error error;
	struct scanout_canvas *canvas =
		scanout_canvas_create(268, 136, SCANOUT_FORMAT_XRGB8888, &error);
	int failures = 0;

	if (canvas) {
		draw_battery(canvas, 10);
		failures += expect(canvas, 30, 60, 0xfff04848, "a low charge is red");
		draw_battery(canvas, 50);
		failures += expect(canvas, 127, 60, 0xff40d080, "half a charge reaches the middle");
		failures += expect(canvas, 128, 60, 0xff000000, "and goes no further");
	}
	if (!canvas || (argc > 1 && !scanout_image_save(canvas, argv[1], &error))) {
		fprintf(stderr, "%s\n", error.message);
		failures++;
	}
	scanout_canvas_destroy(canvas);
	return failures ? EXIT_FAILURE : EXIT_SUCCESS;
}
