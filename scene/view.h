/* SPDX-License-Identifier: MIT */
#ifndef SCENE_VIEW_H
#define SCENE_VIEW_H

#include "scene/assets.h"
#include "scene/builtins.h"
#include "scene/kind.h"
#include "scene/scene.h"
#include "scene/timed.h"

struct scanout_view {
	const struct scanout_scene *scene;
	uint64_t revision;
	int64_t due;
	int grays; /* This is 0 for colour. */
	struct scanout_rect screen;

	bool recheck, has_files;
	bool starts_at_zero; /* Its scene has been showing since time 0, perhaps on other screens.
			      */
	/* If this is set it hears of each statement that fails, and the update succeeds. */
	void (*tell)(void *context, const struct scanout_error *error);
	void *tell_context;

	struct timed *timed; /* There is one for each of the scene's. */
	size_t timed_count, timed_capacity;
	size_t timed_known; /* This many are up to date, and only those can be read. */
	int64_t read_due;   /* The timed variables that a statement has read next change then. */

	struct item *items; /* There is one for each statement. */
	size_t count, capacity;
	struct assets assets;
	struct words words;
	struct builtins builtins;

	/* These are upright. They hold what changed since the last paint, and what that changed. */
	struct scanout_damage damage, last_damage;
	struct scanout_canvas *bands[SCANOUT_MAX_THREADS]; /* Each is memory for two bands. */
};

/*
 * The next update will look at every file that the statements name, and lay out again those whose
 * file has changed, and those that failed. If nothing has changed, it decodes and damages nothing.
 */
void view_recheck(struct scanout_view *view);

/* This tells whether the last update met a file that is not an attachment, even a missing one. */
bool view_has_files(const struct scanout_view *view);

/* This tells whether the picture differs from the last paint. */
bool view_has_damage(const struct scanout_view *view);

#endif
