/* SPDX-License-Identifier: MIT */
/* The file or attachment that a statement names, and the terms on which it may be read. */
#ifndef SCENE_RESOURCE_H
#define SCENE_RESOURCE_H

#include <limits.h>

#include "base/errors.h"
#include "scene/scene.h"

struct resource {
	/* Set by the caller of the layout. */
	struct attachment *own_attachment; /* a variation's, which comes before the scene's */
	bool refuses_partial;
	bool is_replacement; /* an earlier version of the file is on screen */
	/*
	 * Set on a thread that must not block. Returns the known stamp of a path, or NULL. Whatever
	 * is not in the cache then fails, with `would_wait` set.
	 */
	const struct stamp *(*lookup_stamp)(void *context, const char *path);
	void *lookup_context;

	bool would_wait;
	struct attachment *attachment;
	struct stamp stamp;
	struct errors flaws;
	char path[PATH_MAX];
};

bool resource_locate(struct resource *resource, const struct scanout_scene *scene, const char *name,
		     struct scanout_error *error);

/* The blocking part of resource_locate(): stats and checks `resource->path`. */
bool resource_stat(struct resource *resource, const struct scanout_scene *scene,
		   struct scanout_error *error);

/* Call before any slow step. On a thread that must not block, fails without setting an error. */
bool resource_may_wait(struct resource *resource);

/* Call after reading. If the file changed meanwhile, its stamp will match no other. */
void resource_confirm(struct resource *resource);

#endif
