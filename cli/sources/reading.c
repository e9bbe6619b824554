// SPDX-License-Identifier: MIT
/* The worker task that reads a list's lines, or one picture from a pipe. */
#include "cli/sources/reading.h"

#include <scanout/splitter.h>

#include "cli/common/report.h"

struct frame_search {
	struct scanout_splitter *splitter;
	size_t pushed;
};

/* A phone's JPEG may have further pictures after its own, and says so in an MPF marker. */
static bool has_second_frame(void *context, const struct contents *contents)
{
	struct frame_search *search = context;
	const struct scanout_splitter_counts *counts = scanout_splitter_counts(search->splitter);
	size_t size;

	if (counts->frames < 2 &&
	    scanout_splitter_push(search->splitter, contents->bytes + search->pushed,
				  contents->size - search->pushed, NULL))
		search->pushed = contents->size;
	while (counts->frames < 2 && scanout_splitter_take(search->splitter, &size))
		continue;
	return counts->frames >= 2 && !counts->skipped_bytes &&
	       !memmem(contents->bytes, MIN(contents->size, 1 << 18), "MPF", 4);
}

static void read_picture(struct reading *reading)
{
	struct frame_search search = { scanout_splitter_create(&reading->error), 0 };

	if (search.splitter &&
	    contents_read_until(&reading->contents, reading->path,
				&(struct stop_condition){ has_second_frame, &search },
				&reading->error) &&
	    has_second_frame(&search, &reading->contents))
		refuse(&reading->warning,
		       "%s: this is the first of several frames; use --stream %s to show them as they come",
		       input_name(reading->path), reading->path);
	scanout_splitter_destroy(search.splitter);
}

static void run(struct task *task)
{
	struct reading *reading = CONTAINER_OF(task, struct reading, task);

	if (reading->is_list)
		listing_of_list(&reading->listing, reading->path, &reading->error);
	else
		read_picture(reading);
}

static void finish(struct task *task)
{
	struct reading *reading = CONTAINER_OF(task, struct reading, task);

	reading->end(reading->owner, reading);
}

static void discard(struct task *task)
{
	struct reading *reading = CONTAINER_OF(task, struct reading, task);

	listing_finish(&reading->listing);
	free(reading->contents.bytes);
	free(reading);
}

struct reading *reading_start(struct workers *workers, const char *path, bool is_list,
			      void (*end)(void *owner, struct reading *reading), void *owner)
{
	struct reading *reading = allocate(sizeof(*reading) + strlen(path) + 1, NULL);

	if (!reading)
		return NULL;
	*reading = (struct reading){
		{ run, finish, .discard = discard }, end, owner, .is_list = is_list
	};
	memcpy(reading->path, path, strlen(path) + 1);
	workers_add(workers, &reading->task);
	return reading;
}

void reading_destroy(struct reading *reading)
{
	if (reading)
		task_abandon(&reading->task);
}
