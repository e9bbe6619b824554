// SPDX-License-Identifier: MIT
/* Any text, fed in pieces, must repaint to what a fresh view of it paints. */
#include <stdlib.h>
#include <string.h>

#include <scanout/scanout.h>

#include "tests/fuzz/fuzz.h"

#define WIDTH  48
#define HEIGHT 32

static bool paint(struct scanout_view *view, uint32_t *pixels, int buffer_age)
{
	struct scanout_screen screen = { .width = WIDTH, .height = HEIGHT, .connector = "DP-1" };
	struct scanout_paint_options options = { .buffer_age = buffer_age };
	struct scanout_canvas *canvas = scanout_canvas_wrap(
		pixels, WIDTH, HEIGHT, WIDTH * sizeof(*pixels), SCANOUT_FORMAT_XRGB8888, NULL);
	bool updated = scanout_view_update(view, &screen, NULL);
	bool painted = scanout_view_paint(view, canvas, &options, NULL, NULL);

	scanout_canvas_destroy(canvas);
	return updated && painted;
}

static void ignore_path(void *context, const char *path)
{
	(void)context;
	(void)path;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	static const char picture[] = "P3 2 2 255 255 0 0 0 255 0 0 0 255 9 9 9\n";
	uint32_t repainted[WIDTH * HEIGHT], fresh[WIDTH * HEIGHT];
	const char *text = (const char *)data;
	struct scanout_scene *scene;
	struct scanout_view *view;
	bool comparable = !memmem(data, size, "clock", 5);

	/*
	 * Paths start from a folder that is not there, and none is absolute: only zones are opened.
	 */
	if (memchr(data, '/', size))
		return -1;
	scene = scanout_scene_create("no-such-folder/fuzz", NULL, NULL);
	view = scanout_view_create(scene, NULL);
	scanout_scene_attach(scene, "a", picture, strlen(picture), NULL);
	comparable &= paint(view, repainted, 0);
	for (size_t at = 0; at < size; at += 37) {
		scanout_scene_feed(scene, text + at, size - at < 37 ? size - at : 37, NULL);
		comparable &= paint(view, repainted, 1);
	}
	scanout_scene_finish(scene, NULL);
	comparable &= paint(view, repainted, 1);
	scanout_view_destroy(view);

	view = scanout_view_create(scene, NULL);
	if (paint(view, fresh, 0) && comparable && memcmp(repainted, fresh, sizeof(fresh)) != 0)
		abort();
	scanout_view_destroy(view);
	scanout_scene_list_needs(scene, ignore_path, NULL, NULL);
	scanout_scene_destroy(scene);
	scanout_scene_check("no-such-folder/fuzz", text, size,
			    &(struct scanout_scene_options){ .warn_unset = true },
			    &(struct scanout_screen){ .width = WIDTH, .height = HEIGHT });
	return 0;
}
