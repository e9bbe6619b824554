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
	bool is_read;		/* a load has opened that version */
	bool is_unverified;	/* it may just have changed; a stat is pending */
	struct item_load *load; /* the load that is reading it, or NULL */
};

/* Returns a reference to the file, watched until its last release, or NULL if out of memory. */
struct file *file_find(struct assets *assets, const char *path);
/* Both accept NULL. */
struct file *file_use(struct file *file);
void file_release(struct file *file);

void file_recheck(struct file *file);

#endif
