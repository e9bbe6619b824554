/* SPDX-License-Identifier: MIT */
/* A scene in a player, with the cache and the clock that all of its slides share. */
#ifndef PLAYER_LIVE_SCENE_H
#define PLAYER_LIVE_SCENE_H

#include <scanout/player.h>

#include "base/errors.h"
#include "base/watcher.h"
#include "base/workers.h"
#include "scene/assets.h"

struct live_scene {
	size_t slide_count;
	struct scanout_slide_options options;
	struct scanout_scene *scene; /* NULL until it has been made */
	struct assets *assets;	     /* frees this struct once no view or task needs it */
	int64_t epoch;		     /* clock time of the scene's time 0; 0 until first shown */

	/* Input that the scene has not taken yet. */
	struct variables waiting_variables;
	char *waiting_text;
	size_t waiting_size;
	bool text_has_ended;

	/* Errors still to be reported. Warnings wait until the scene has been painted. */
	struct errors troubles, warnings;
	struct once reported;

	/* Owned by the task while it builds the scene. */
	struct task task;
	struct scanout_scene *made_scene;
	struct scanout_error failure;
	char **first_variables; /* NAME=VALUE */
	int threads;
	char path[];
};

struct live_scene_setup {
	struct workers *workers;
	struct watcher *watcher;
	const struct cell_grid *cells;
	const struct variables *variables;
	int threads;
};

/* Starts building the scene. On failure, releases the options' context. */
struct live_scene *live_scene_create(const char *path, const struct scanout_slide_options *options,
				     const struct live_scene_setup *setup,
				     struct scanout_error *error);
void live_scene_destroy(struct live_scene *live);

static inline bool live_scene_has_failed(const struct live_scene *live)
{
	return !live->task.is_busy && !live->scene;
}

bool live_scene_set(struct live_scene *live, const char *name, const char *value,
		    struct scanout_error *error);

/* Queues text for live_scene_take_text(). NULL marks the end of input. */
bool live_scene_feed(struct live_scene *live, const char *text, size_t size,
		     struct scanout_error *error);
void live_scene_take_text(struct live_scene *live);

/* Adds `fault` to `queue`, unless it has been reported before. */
void live_scene_report(struct live_scene *live, struct errors *queue,
		       const struct scanout_error *fault);

#endif
