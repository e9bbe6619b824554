// SPDX-License-Identifier: MIT
/* The task that lays out an item, or just opens its file, on a worker thread. */
#include "scene/item_load.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/error.h"
#include "scene/files.h"

/* For kinds that the view must lay out itself: checks the file and warms the page cache. */
static void try_file(struct item_load *load)
{
	struct resource *resource = &load->resource;
	char start[1 << 14];
	int fd;

	if (!resource_stat(resource, load->args.assets->scene, &load->error))
		return;
	fd = open(resource->path, O_RDONLY | O_CLOEXEC | O_NOCTTY | O_NONBLOCK);
	if (fd < 0 || read(fd, start, sizeof(start)) < 0) {
		error_set_errno(&load->error, errno, "cannot read it");
		error_locate(&load->error, resource->path, 0);
	}
	if (fd >= 0)
		close(fd);
}

static void run_load(struct task *task)
{
	struct item_load *load = CONTAINER_OF(task, struct item_load, task);

	if (!load->args.kind->lays_out_anywhere)
		try_file(load);
	else if (item_make(&load->item, &load->args, load->args.kind, &load->words))
		load->error.code = SCANOUT_OK;
}

static void detach_from_file(struct item_load *load)
{
	if (load->file)
		load->file->load = NULL;
	load->args.assets->revision++;
}

static void finish_load(struct task *task)
{
	struct item_load *load = CONTAINER_OF(task, struct item_load, task);
	struct file *file = load->file;

	detach_from_file(load);
	if (load->error.code && scanout_error_blame(&load->error) == SCANOUT_BLAME_MACHINE) {
		load->failing_since = MIN(load->failing_since, clock_now());
		load->retry_at = retry_time(load->failing_since);
	}
	if (load->item.file)
		load->item.file->followed = file_use(file);
	if (!file)
		return;
	file->stamp = load->resource.stamp;
	file->is_read = !load->error.code;
}

static void discard_load(struct task *task)
{
	struct item_load *load = CONTAINER_OF(task, struct item_load, task);

	item_finish(&load->item);
	words_finish(&load->words);
	free(load->saved_words);
	errors_clear(&load->resource.flaws);
	attachment_release(load->resource.own_attachment);
	assets_release(load->args.assets);
	free(load);
}

struct item_load *item_load_start(const struct args *args, const struct words *words,
				  struct file *file)
{
	struct item_load *load = allocate(sizeof(*load), args->error);

	if (!load)
		return NULL;
	load->task = (struct task){ run_load, finish_load, discard_load,
				    .path = file ? load->path : NULL };
	load->args = (struct args){ .screen = args->screen,
				    .mono = args->mono,
				    .assets = assets_use(args->assets),
				    .resource = &load->resource,
				    .error = &load->error,
				    .kind = args->kind };
	load->resource.own_attachment = attachment_use(args->resource->own_attachment);
	load->resource.refuses_partial = args->resource->refuses_partial;
	load->resource.is_replacement = args->resource->is_replacement;
	memcpy(load->resource.path, args->resource->path, sizeof(load->path));
	memcpy(load->path, args->resource->path, sizeof(load->path));
	if (!(load->saved_words = words_save(words, args->error)) ||
	    !words_copy(&load->words, words, args->error)) {
		discard_load(&load->task);
		return NULL;
	}
	load->users = 1;
	load->began = clock_now();
	load->failing_since = load->retry_at = NEVER;
	load->file = file_use(file);
	if (file)
		file->load = load;
	workers_add(args->assets->workers, &load->task);
	return load;
}

struct item_load *item_load_use(struct item_load *load)
{
	if (load)
		load->users++;
	return load;
}

void item_load_release(struct item_load *load)
{
	if (!load || --load->users)
		return;
	if (load->task.is_busy)
		detach_from_file(load);
	file_release(load->file);
	task_abandon(&load->task);
}
