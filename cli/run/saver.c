// SPDX-License-Identifier: MIT
/* Copies frames from the memory display, and writes them on a worker thread. */
#include "cli/run/saver.h"

#include <poll.h>
#include <string.h>

#include "cli/common/report.h"
#include "cli/common/save.h"

/* At exit, a stream of frames on standard output waits this long for a stalled reader. */
#define LAST_WAIT_SECONDS 2

/* One frame on its way to the file. */
struct saving_task {
	struct task task;
	struct saver *saver;
	const char *path;
	struct scanout_canvas *frame;
	struct scanout_error error;
};

struct saver {
	struct runner *runner;
	struct saving_task *writing, *last;
	bool is_behind; /* the file lacks the newest frame */
	bool has_saved;
	int64_t failing_since, retry_at;
};

struct saver *saver_create(struct runner *runner, struct scanout_error *error)
{
	struct saver *saver =
		save_check(runner->target->output, error) ? allocate(sizeof(*saver), error) : NULL;

	if (saver)
		*saver = (struct saver){ runner, .failing_since = NEVER };
	return saver;
}

void saver_note_frame(struct saver *saver)
{
	if (saver)
		saver->is_behind = true;
}

static void write_frame(struct task *task)
{
	struct saving_task *saving = CONTAINER_OF(task, struct saving_task, task);

	save_picture(saving->frame, saving->path, &saving->error);
}

static void discard(struct task *task)
{
	struct saving_task *saving = CONTAINER_OF(task, struct saving_task, task);

	scanout_canvas_destroy(saving->frame);
	free(saving);
}

static void note_failure(struct saver *saver, const struct scanout_error *error)
{
	runner_warn(saver->runner, error);
	saver->is_behind = true;
	saver->failing_since = MIN(saver->failing_since, clock_now());
	saver->retry_at = retry_time(saver->failing_since);
}

/* Retries a file that was saved before, since a full disk may clear. Other failures are fatal. */
static void finish_writing(struct task *task)
{
	struct saving_task *saving = CONTAINER_OF(task, struct saving_task, task);
	struct saver *saver = saving->saver;

	saver->writing = NULL;
	if (!saving->error.code) {
		saver->has_saved = true;
		saver->failing_since = NEVER;
	} else if (saver->has_saved && strcmp(saving->path, "-") != 0) {
		note_failure(saver, &saving->error);
	} else {
		saver->is_behind = false;
		runner_give_up(saver->runner, &saving->error);
	}
	discard(task);
}

static const struct scanout_canvas *front_of(const struct saver *saver)
{
	const struct scanout_output *output =
		saver->runner->display ? scanout_display_output(saver->runner->display, 0) : NULL;

	return output ? scanout_output_front(output) : NULL;
}

static struct saving_task *copy_frame(struct saver *saver)
{
	const struct scanout_canvas *front = front_of(saver);
	struct scanout_error error;
	struct saving_task *saving = allocate(sizeof(*saving), &error);

	saver->is_behind = false;
	if (saving) {
		*saving = (struct saving_task){ { write_frame, finish_writing, .discard = discard },
						saver,
						.path = saver->runner->target->output };
		saving->frame = scanout_canvas_create(scanout_canvas_width(front),
						      scanout_canvas_height(front),
						      SCANOUT_FORMAT_XRGB8888, &error);
		if (saving->frame && scanout_blit(saving->frame, front, 0, 0, NULL, &error))
			return saving;
		discard(&saving->task);
	}
	note_failure(saver, &error);
	return NULL;
}

int64_t saver_update(struct saver *saver)
{
	if (!saver || saver->runner->target->saving != SAVE_EACH_FRAME || !saver->is_behind ||
	    saver->writing || !front_of(saver))
		return NEVER;
	if (clock_now() >= saver->retry_at && (saver->writing = copy_frame(saver)))
		workers_add(saver->runner->workers, &saver->writing->task);
	return saver->writing ? NEVER : saver->retry_at;
}

/* A run that is saved only at its end leaves the old file if it has failed. */
void saver_take_last_frame(struct saver *saver)
{
	if (!saver || !front_of(saver))
		return;
	if (saver->runner->target->saving == SAVE_AT_END
		    ? !saver->runner->has_failed
		    : saver->is_behind || (!saver->has_saved && !saver->writing))
		saver->last = copy_frame(saver);
}

static bool await_writing(struct saver *saver, int64_t deadline)
{
	struct runner *runner = saver->runner;

	while (saver->writing && clock_now() < deadline) {
		int64_t due = workers_prepare(runner->workers);

		poll(&(struct pollfd){ runner->tasks.fd, POLLIN, 0 }, 1,
		     milliseconds_until(MIN(due, deadline)));
		workers_collect(runner->workers);
		watcher_collect(runner->watcher);
	}
	return !saver->writing;
}

bool saver_finish(struct saver *saver)
{
	const struct target *target = saver ? saver->runner->target : NULL;
	int64_t deadline;
	bool done;

	if (!saver)
		return true;
	deadline = target->saving == SAVE_EACH_FRAME && !strcmp(target->output, "-")
			   ? clock_after(LAST_WAIT_SECONDS)
			   : NEVER;
	if (await_writing(saver, deadline) && saver->last) {
		saver->is_behind = false;
		saver->writing = saver->last;
		saver->last = NULL;
		workers_add(saver->runner->workers, &saver->writing->task);
	}
	if (!await_writing(saver, deadline))
		task_abandon(&saver->writing->task);
	if (saver->last)
		discard(&saver->last->task);
	done = saver->writing || (saver->has_saved && !saver->is_behind);
	if (!done && !saver->has_saved && !saver->runner->has_failed)
		report("%s: there was no frame to save", target->output);
	free(saver);
	return done;
}
