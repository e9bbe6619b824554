// SPDX-License-Identifier: MIT
/* Advances animated pictures: inline if they are light, and on a worker if they are heavy. */
#include "scene/playback.h"

#include "base/error.h"
#include "base/errors.h"
#include "base/workers.h"
#include "loaders/image.h"
#include "raster/canvas.h"

/* An animation that cannot keep up skips this many frames, and beyond that plays slower. */
#define MAX_SKIPPED_FRAMES 2

/* The task decodes into a canvas of its own, which is then swapped with the picture's. */
struct step {
	struct task task;
	struct asset *asset;
	struct scanout_canvas *canvas;
	struct playhead head;
	int64_t time;
	struct scanout_error error;
};

void picture_destroy(void *object)
{
	struct picture *picture = object;

	scanout_image_close(picture->animation);
	scanout_canvas_destroy(picture->canvas);
	asset_release(picture->copy);
	attachment_release(picture->attachment);
	if (picture->open_files)
		--*picture->open_files;
	if (picture->step)
		scanout_canvas_destroy(picture->step->canvas);
	free(picture->step);
	free(picture);
}

/* A last frame that stays has no delay of its own, so it is given that of the one before. */
static void schedule(struct playhead *head, const struct scanout_image *animation, int64_t shown_at)
{
	int delay = scanout_image_delay(animation);

	head->delay = delay < 0 ? head->delay : delay;
	head->due = delay < 0 ? SCANOUT_NEVER : shown_at + delay;
	if (delay < 0 || head->frame + 1 == (uint64_t)image_frame_count(animation))
		head->played_at = MIN(head->played_at, shown_at + head->delay);
}

/* After a failure the last good frame stays, for good. */
static void decode_up_to(struct playhead *head, struct scanout_image *animation,
			 struct scanout_canvas *canvas, int64_t time, bool is_exact,
			 struct scanout_error *error)
{
	for (int skipped = 0; head->due <= time; skipped++) {
		if (is_exact)
			head->due += image_skip_plays(animation, time - head->due);
		head->frame += scanout_image_advance(animation, canvas, error);
		schedule(head, animation,
			 skipped < MAX_SKIPPED_FRAMES || is_exact ? head->due : time);
	}
}

static void run_step(struct task *task)
{
	struct step *step = CONTAINER_OF(task, struct step, task);
	const struct picture *picture = step->asset->object;

	decode_up_to(&step->head, picture->animation, step->canvas, step->time, false,
		     &step->error);
}

static void end_step(struct task *task)
{
	struct asset *asset = CONTAINER_OF(task, struct step, task)->asset;
	struct assets *assets = asset->assets;

	asset_release(asset);
	assets_release(assets);
}

static void finish_step(struct task *task)
{
	struct step *step = CONTAINER_OF(task, struct step, task);
	struct picture *picture = step->asset->object;
	struct scanout_canvas *before = picture->canvas;

	if (step->head.frame != picture->head.frame) {
		picture->canvas = step->canvas;
		step->canvas = before;
	}
	picture->head = step->head;
	step->asset->assets->revision++;
	end_step(task);
}

static struct step *step_of(struct asset *asset)
{
	struct picture *picture = asset->object;
	const struct scanout_canvas *canvas = picture->canvas;
	struct step *step = picture->step ? NULL : allocate(sizeof(*step), NULL);

	if (!step)
		return picture->step;
	*step = (struct step){ { run_step, finish_step, end_step, .goes_first = true },
			       .asset = asset };
	step->canvas = scanout_canvas_create(canvas->bounds.width, canvas->bounds.height,
					     canvas->format, NULL);
	if (step->canvas)
		return picture->step = step;
	free(step);
	return NULL;
}

static void report_failure(struct assets *assets, struct scanout_error *error)
{
	if (error->code)
		errors_add(assets->flaws, error);
	error->code = SCANOUT_OK;
}

void playback_advance(struct asset *asset)
{
	struct picture *picture = asset->object;
	struct assets *assets = asset->assets;
	struct scanout_error error;
	struct step *step = picture->step;

	if (assets->is_ahead || (step && step->task.is_busy))
		return;
	if (!picture->head.has_started)
		schedule(&picture->head, picture->animation, assets->time);
	picture->head.has_started = true;
	if (step)
		report_failure(assets, &step->error);
	if (picture->head.due > assets->time)
		return;
	if (assets->workers && picture->is_heavy && (step = step_of(asset))) {
		step->head = picture->head;
		step->time = assets->time;
		assets_use(asset_use(asset)->assets);
		workers_add(assets->workers, &step->task);
		return;
	}
	error.code = SCANOUT_OK;
	decode_up_to(&picture->head, picture->animation, picture->canvas, assets->time,
		     assets->motion == SCANOUT_MOTION_EXACT, &error);
	report_failure(assets, &error);
}
