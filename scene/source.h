/* SPDX-License-Identifier: MIT */
/* A source is a file that a statement names: an attachment, or a path from the scene's folder. */
#ifndef SCENE_SOURCE_H
#define SCENE_SOURCE_H

#include <limits.h>

#include "scene/scene.h"

/* A stamp changes whenever its file does. It has no padding, so it can be part of a key. */
struct stamp {
	int64_t device, inode, size, seconds, nanoseconds;
	/* This is not 0 if the rest may miss a change, so that the file is read once more. */
	int64_t doubt;
};

struct source {
	const struct attachment *attachment;
	char path[PATH_MAX];
	struct stamp stamp;
};

/* This may wait for one tick of the kernel's clock, so that any later write changes the stamp. */
bool source_locate(struct source *source, const struct scanout_scene *scene, const char *name,
		   struct scanout_error *error);

/* A reader calls this afterwards. If the file changed meanwhile, its stamp will match no other. */
void source_confirm(struct source *source);

bool stamp_is_current(const struct stamp *stamp, const char *path);

#endif
