/* SPDX-License-Identifier: MIT */
/* What is known of each file that a scene's items name, so that an update need not ask the disk. */
#ifndef SCENE_FILES_H
#define SCENE_FILES_H

#include "base/stamp.h"
#include "scene/assets.h"

struct file {
	const char *path;
	struct assets *assets;
	size_t users;
	struct watch *watch;
	struct stamp stamp;	/* as it was last seen */
	bool is_read;		/* A load has opened that version. */
	bool is_doubted;	/* It may just have changed, and a look is under way. */
	struct item_load *load; /* the one that is reading it */
};

/* The file is followed until its last use ends. The result is NULL for lack of memory. */
struct file *file_find(struct assets *assets, const char *path);
/* Both accept NULL. */
struct file *file_use(struct file *file);
void file_release(struct file *file);

void file_doubt(struct file *file);

#endif
