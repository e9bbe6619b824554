// SPDX-License-Identifier: MIT
/*
 * Whole frames have no peer, so they stand beside each other. The paths start at the project's top.
 */
#include <err.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <scanout/scene.h>

#include "base/util.h"
#include "tests/bench/bench.h"

#define FRAMES	   120
#define PHOTO_FILE "examples/dusk.jpg"

struct job {
	const char *name, *path; /* With no path, the scene is the photo. */
	int scale;
	enum scanout_rotation rotation;
	bool onto_565, fades;
};

struct stage {
	struct scanout_scene *scene;
	struct scanout_view *view;
	struct scanout_screen screen;
};

struct times {
	double best, mean;
};

static void check(bool done, const struct scanout_error *error)
{
	if (!done)
		errx(EXIT_FAILURE, "%s", error->message);
}

static struct stage open_stage(const struct job *job)
{
	static const char *const variables[] = { "picture.path=dusk.jpg",   "picture.folder=Dusk",
						 "picture.date=2001-02-03", "scanout.fit=cover",
						 "message=Starting",	    NULL };
	struct scanout_scene_options options = { .variables = variables };
	struct stage stage = { .screen = { .width = job->scale * SCREEN_WIDTH,
					   .height = job->scale * SCREEN_HEIGHT } };
	struct scanout_error error;

	stage.scene =
		scanout_scene_open(job->path ? job->path : PHOTO_FILE, &options, NULL, &error);
	check(stage.scene && (stage.view = scanout_view_create(stage.scene, &error)) &&
		      scanout_view_update(stage.view, &stage.screen, &error),
	      &error);
	return stage;
}

static void close_stage(struct stage *stage)
{
	scanout_view_destroy(stage->view);
	scanout_scene_destroy(stage->scene);
}

static struct scanout_canvas *canvas_for(const struct job *job)
{
	int width = job->scale * SCREEN_WIDTH, height = job->scale * SCREEN_HEIGHT;

	return needed(scanout_canvas_create(
		job->rotation ? height : width, job->rotation ? width : height,
		job->onto_565 ? SCANOUT_FORMAT_RGB565 : SCANOUT_FORMAT_XRGB8888, NULL));
}

/* Times the painting of a whole frame. */
static struct times time_paint(const struct job *job, int threads)
{
	struct stage stage = open_stage(job), leaving = open_stage(job);
	struct scanout_canvas *canvas = canvas_for(job);
	struct scanout_paint_options how = { .rotation = job->rotation,
					     .mix = job->fades ? leaving.view : NULL,
					     .mix_share = 0.4,
					     .threads = threads };
	struct scanout_error error;
	struct times times = { INFINITY, 0 };

	/* The first frame also pays for the pages of the canvas. */
	check(scanout_view_paint(stage.view, canvas, &how, NULL, &error), &error);
	for (int i = 0; i < FRAMES; i++) {
		double time = now_ms();

		check(scanout_view_paint(stage.view, canvas, &how, NULL, &error), &error);
		time = now_ms() - time;
		times = (struct times){ fmin(times.best, time), times.mean + time / FRAMES };
	}
	scanout_canvas_destroy(canvas);
	close_stage(&stage);
	close_stage(&leaving);
	return times;
}

/* Times motion at 60 frames a second of scene time, without the first frame or still ones. */
static void report_motion(const struct job *job)
{
	struct stage stage = open_stage(job);
	struct scanout_canvas *canvas = canvas_for(job);
	struct scanout_error error;
	double time = 0, pixels = 0, whole = time_paint(job, 1).mean;
	int moves = 0;

	for (int i = 0; i < 10 * FRAMES; i++) {
		struct scanout_paint_options how = { .buffer_age = i > 0 };
		struct scanout_damage damage;
		double start = now_ms();
		char progress[12];

		snprintf(progress, sizeof(progress), "%d", i / 12);
		stage.screen.time = i * 1000 / 60;
		check((i % 12 || scanout_scene_set(stage.scene, "progress", progress, &error)) &&
			      scanout_view_update(stage.view, &stage.screen, &error) &&
			      scanout_view_paint(stage.view, canvas, &how, &damage, &error),
		      &error);
		if (i < FRAMES || !damage.count)
			continue;
		time += now_ms() - start;
		moves++;
		for (size_t n = 0; n < damage.count; n++)
			pixels += damage.rects[n].width * damage.rects[n].height;
	}
	printf("%-34s%9.3f%9.3f%8.1f%%%8.1f%%\n", job->name, whole, time / moves,
	       100 * time / moves / whole, 100 * pixels / moves / (SCREEN_WIDTH * SCREEN_HEIGHT));
	scanout_canvas_destroy(canvas);
	close_stage(&stage);
}

void report_scenes(const char *word)
{
	static const struct job frames[] = {
		{ "cross-fade", .scale = 1, .fades = true },
		{ "cross-fade, turned", .scale = 1, SCANOUT_ROTATE_90, .fades = true },
		{ "cross-fade, RGB565", .scale = 1, .onto_565 = true, .fades = true },
		{ "cross-fade, turned RGB565", .scale = 1, SCANOUT_ROTATE_90, true, true },
		{ "cross-fade, 4K", .scale = 2, .fades = true },
		{ "cross-fade, 4K turned", .scale = 2, SCANOUT_ROTATE_90, .fades = true },
		{ "cross-fade, 4K RGB565", .scale = 2, .onto_565 = true, .fades = true },
		{ "photo frame", "examples/frame.scene", .scale = 1 },
		{ "photo frame, fading", "examples/frame.scene", .scale = 1, .fades = true },
		{ "boot theme", "systemd/themes/ring.scene", .scale = 1 },
	};
	static const struct job motions[] = {
		{ "ticker", "examples/ticker.scene", .scale = 1 },
		{ "logo theme", "systemd/themes/logo.scene", .scale = 1 },
		{ "ring theme", "systemd/themes/ring.scene", .scale = 1 },
		{ "throbber theme", "systemd/themes/throbber.scene", .scale = 1 },
	};

	printf("\n%-34s%9s%9s%9s\n", "ms for a whole frame, on threads", "one", "two", "ratio");
	for (const struct job *job = frames; job < frames + ARRAY_SIZE(frames); job++) {
		double one, two;

		if (!strstr(job->name, word))
			continue;
		one = time_paint(job, 1).best;
		two = time_paint(job, 2).best;
		printf("%-34s%9.2f%9.2f%9.2f\n", job->name, one, two, one / two);
	}
	printf("\n%-34s%9s%9s%9s%9s\n", "ms for a frame that moves", "whole", "step", "time",
	       "area");
	for (const struct job *job = motions; job < motions + ARRAY_SIZE(motions); job++)
		if (strstr(job->name, word))
			report_motion(job);
}
