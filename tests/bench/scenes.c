// SPDX-License-Identifier: MIT
/* What has no peer to stand beside: a scene's repaints beside each other. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include <scanout/scene.h>

#include "tests/bench/bench.h"

#define RUNS 100

static const char theme[] = "background #151a2e to=#07090f\n"
			    "circle 50% 42% 10% #46d2ff stroke=0.8%\n"
			    "progress 35% 82% 30% 0.6% white value=${progress} track=#80808060\n"
			    "text Starting 50% 85% white size=2.6% anchor=top\n";

/* The best time for a step of the bar, on a canvas of this age. */
static double time_step(int scale, int buffer_age)
{
	struct scanout_screen screen = { .width = scale * SCREEN_WIDTH,
					 .height = scale * SCREEN_HEIGHT };
	struct scanout_paint_options how = { .buffer_age = buffer_age };
	struct scanout_canvas *canvas = needed(
		scanout_canvas_create(screen.width, screen.height, SCANOUT_FORMAT_XRGB8888, NULL));
	struct scanout_scene *scene = needed(scanout_scene_create(NULL, NULL, NULL));
	struct scanout_view *view = needed(scanout_view_create(scene, NULL));
	bool done = scanout_scene_feed(scene, theme, strlen(theme), NULL) &&
		    scanout_scene_finish(scene, NULL);
	double best = INFINITY;

	for (int percent = 0; done && percent < RUNS; percent++) {
		double start = now_ms();
		char value[12];

		snprintf(value, sizeof(value), "%d", percent);
		done = scanout_scene_set(scene, "progress", value, NULL) &&
		       scanout_view_update(view, &screen, NULL) &&
		       scanout_view_paint(view, canvas, &how, NULL, NULL);
		best = fmin(best, now_ms() - start);
	}
	scanout_view_destroy(view);
	scanout_scene_destroy(scene);
	scanout_canvas_destroy(canvas);
	return done ? best : NAN;
}

void report_scenes(void)
{
	double full = time_step(1, 0), step = time_step(1, 1), large = time_step(2, 0);

	printf("A boot theme: %.2f ms for all of it, %.4f (%.1f%%) for a step of its bar, and %.2f "
	       "(%.1f times) at 4K.\n",
	       full, step, 100 * step / full, large, large / full);
}
