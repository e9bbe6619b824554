/* SPDX-License-Identifier: MIT */
#ifndef SCENE_VIEW_H
#define SCENE_VIEW_H

#include "scene/assets.h"
#include "scene/builtins.h"
#include "scene/kind.h"
#include "scene/scene.h"

struct scanout_view {
	const struct scanout_scene *scene;
	uint64_t revision;
	int64_t due;
	struct scanout_rect screen;

	struct item *items; /* one for each statement */
	size_t count, capacity;
	struct assets assets;
	struct words words;
	struct builtins builtins;

	/* Upright: what has changed since the last paint, and what that paint had changed. */
	struct scanout_damage damage, last_damage;
	struct scanout_canvas *bands; /* memory for two */
};

#endif
