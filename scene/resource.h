/* SPDX-License-Identifier: MIT */
/* The file or attachment that a statement names, and the terms on which it may be read. */
#ifndef SCENE_RESOURCE_H
#define SCENE_RESOURCE_H

#include <limits.h>

#include "base/errors.h"
#include "scene/scene.h"

struct resource {
	/* Whoever lays the statement out sets these. */
	struct attachment *own_attachment; /* a variation's, which comes before the scene's */
	bool refuses_partial;
	bool is_replacement; /* An earlier version of the file is on screen. */
	/*
	 * Set on a thread that must not wait. It gives the stamp that a path is known to have, or
	 * NULL. Whatever is not in the cache then fails, with `would_wait`.
	 */
	const struct stamp *(*recall)(void *context, const char *path);
	void *recall_context;

	bool would_wait;
	struct attachment *attachment;
	struct stamp stamp;
	struct errors flaws;
	char path[PATH_MAX];
};

bool resource_locate(struct resource *resource, const struct scanout_scene *scene, const char *name,
		     struct scanout_error *error);

/* The part of that which asks the disk, for a resource that has its path. */
bool resource_look(struct resource *resource, const struct scanout_scene *scene,
		   struct scanout_error *error);

/* Asked before any slow step. It fails, with no error, on a thread that must not wait. */
bool resource_may_wait(struct resource *resource);

/* For after reading it. If the file changed meanwhile, its stamp will match no other. */
void resource_confirm(struct resource *resource);

#endif
