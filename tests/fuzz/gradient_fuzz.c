// SPDX-License-Identifier: MIT
/* Any word may be a shape's colour. If it is taken for opaque, nothing may show through it. */
#include <stdlib.h>
#include <string.h>

#include <scanout/scanout.h>

#include "tests/fuzz/fuzz.h"

#define WIDTH  48
#define HEIGHT 32

/* A first paint in `earlier` leaves that colour in the bands of the view. */
static void paint(const char *word, const char *earlier, uint32_t *pixels)
{
	static const char text[] = "rect 0 0 100% 100% ${ink}\n"
				   "rect 0 9 1e300 1 ${ink}\n"
				   "polygon 3 3 3 3 3 20 ${ink}\n"
				   "circle 20.5 15.5 9 ${ink} stroke=4 opacity=0.5\n";
	struct scanout_screen screen = { .width = WIDTH, .height = HEIGHT };
	struct scanout_scene *scene = scanout_scene_create("fuzz", NULL, NULL);
	struct scanout_view *view = scanout_view_create(scene, NULL);
	struct scanout_canvas *canvas = scanout_canvas_wrap(
		pixels, WIDTH, HEIGHT, WIDTH * sizeof(*pixels), SCANOUT_FORMAT_XRGB8888, NULL);
	struct scanout_error error;

	scanout_scene_set(scene, "ink", earlier, NULL);
	scanout_scene_feed(scene, text, strlen(text), NULL);
	scanout_scene_finish(scene, NULL);
	scanout_view_update(view, &screen, NULL);
	scanout_view_paint(view, canvas, NULL, NULL, NULL);
	if (scanout_scene_set(scene, "ink", word, NULL) &&
	    scanout_view_update(view, &screen, &error))
		scanout_view_paint(view, canvas, NULL, NULL, NULL);
	else
		memset(pixels, 0, sizeof(*pixels) * WIDTH * HEIGHT);
	scanout_canvas_destroy(canvas);
	scanout_view_destroy(view);
	scanout_scene_destroy(scene);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	uint32_t one[WIDTH * HEIGHT], other[WIDTH * HEIGHT];
	char *word = strndup((const char *)data, size);

	paint(word, "black", one);
	paint(word, "white", other);
	if (memcmp(one, other, sizeof(one)) != 0)
		abort();
	free(word);
	return 0;
}
