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
	int64_t failing_since, retry_at; /* NEVER unless the machine has failed it */

	/* The task's, while it is busy. */
	struct args args;
	struct words words;
	struct resource resource;
	struct item
		item; /* It has no kind if the load was only to see that the file can be read. */
	struct scanout_error error;
};

/*
 * `args` is of a layout that has failed with `would_wait`, and `file` is the one that it named.
 * The cache's revision grows when the load ends.
 */
struct item_load *item_load_start(const struct args *args, const struct words *words,
				  struct file *file);

/* Both accept NULL. A load with no users is given up. */
struct item_load *item_load_use(struct item_load *load);
void item_load_release(struct item_load *load);

#endif
