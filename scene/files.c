// SPDX-License-Identifier: MIT
/* A tree of reference-counted files, each with a watch that keeps its stamp current. */
#include "scene/files.h"

#include <search.h>
#include <stdlib.h>

#include "base/watcher.h"

static int compare_paths(const void *a, const void *b)
{
	return strcmp(((const struct file *)a)->path, ((const struct file *)b)->path);
}

static void on_scan(void *owner, const struct scan_result *scan)
{
	struct file *file = owner;
	bool has_changed = !stamp_equal(&file->stamp, &scan->stamp);

	file->assets->revision += has_changed || file->is_unverified;
	file->stamp = scan->stamp;
	file->is_read &= !has_changed;
	file->is_unverified = false;
}

struct file *file_find(struct assets *assets, const char *path)
{
	struct file **node = tfind(&(struct file){ .path = path }, &assets->files, compare_paths);
	struct file *file = node ? NULL : calloc(1, sizeof(*file) + strlen(path) + 1);

	if (!file)
		return node ? file_use(*node) : NULL;
	*file = (struct file){ memcpy(file + 1, path, strlen(path) + 1), assets, .users = 1 };
	file->watch = watch_start(assets->watcher, path,
				  assets->ignores_changes ? WATCH_ON_DEMAND : WATCH_PROMPTLY,
				  on_scan, file);
	if (file->watch && tsearch(file, &assets->files, compare_paths))
		return file;
	file_release(file);
	return NULL;
}

struct file *file_use(struct file *file)
{
	if (file)
		file->users++;
	return file;
}

void file_release(struct file *file)
{
	if (!file || --file->users)
		return;
	tdelete(file, &file->assets->files, compare_paths);
	watch_stop(file->watch);
	free(file);
}

void file_recheck(struct file *file)
{
	file->is_unverified = true;
	watch_scan_now(file->watch);
}
