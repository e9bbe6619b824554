/* SPDX-License-Identifier: MIT */
/* Lays out, on a thread, one statement that has to wait for a file or a decoder. */
#ifndef SCENE_ITEM_LOAD_H
#define SCENE_ITEM_LOAD_H

#include "base/workers.h"
#include "scene/item.h"

struct item_load {
	struct task task;
	size_t users;
	struct file *file; /* NULL for an attachment */
	struct saved_words *saved_words;
	uint64_t line;
	char path[PATH_MAX];
	int64_t began;
	int64_t failing_since, retry_at; /* NEVER unless the failure is the machine's */

	/* Owned by the task while it is busy. */
	struct args args;
	struct words words;
	struct resource resource;
	struct item item; /* has no kind if the load only checked the file */
	struct scanout_error error;
};

/*
 * Starts a load for a layout that failed with `would_wait`. `file` is the file that it named. The
 * cache's revision is incremented when the load ends.
 */
struct item_load *item_load_start(const struct args *args, const struct words *words,
				  struct file *file);

/* Both accept NULL. Releasing the last reference abandons the load. */
struct item_load *item_load_use(struct item_load *load);
void item_load_release(struct item_load *load);

#endif
