// SPDX-License-Identifier: MIT
/* Loads the scene, reloads it on a change, and retries failures that may pass. */
#include "cli/sources/scene_file.h"

#include <sys/stat.h>

#include "cli/common/contents.h"
#include "cli/common/report.h"
#include "cli/common/scenes.h"

static struct scene_file *file_of(struct source *source)
{
	return CONTAINER_OF(source, struct scene_file, source);
}

/* Many editors empty a file before they write it, and that moment must not be shown. */
static struct scanout_scene *read_settled(const char *path,
					  const struct scanout_scene_options *options,
					  struct scanout_error *error)
{
	struct stamp stamp;
	bool is_full = stamp_take(&stamp, path) == S_IFREG && stamp.size;
	struct scanout_scene *scene = is_full ? scanout_scene_load(path, options, error) : NULL;

	stamp_confirm(&stamp, path);
	if (is_full && stamp.uncertainty <= 0)
		return scene;
	error_set(error, SCANOUT_ERROR_BUSY,
		  "%s: empty, or still being written; waiting for a scene there", path);
	return scene_if(false, scene);
}

struct scanout_scene *scene_file_read(const char *path, bool is_watched,
				      const struct scanout_scene_options *options,
				      struct scanout_error *error)
{
	return (is_watched ? read_settled : scanout_scene_load)(path, options, error);
}

/* Only a scene that has been read can be varied. */
static bool was_read(struct scanout_slide *slide)
{
	struct scanout_slide *variation = slide ? scanout_slide_vary(slide, false, NULL) : NULL;

	scanout_slide_close(variation);
	return variation;
}

static void report_data_fault(struct scene_file *file)
{
	struct runner *runner = file->source.runner;

	error_locate(&file->data_fault, input_name(runner->target->data), 0);
	report_error(&file->data_fault);
	file->data_fault.code = SCANOUT_OK;
	if (runner->target->output)
		runner_note_failure(runner);
}

/*
 * Returns whether the data may be at fault, in which case the scene will be tried again. The first
 * documents arrive before there is a scene to refuse them, so a scene that fails is retried without
 * them. If it then fails differently, the next document may supply what it lacks.
 */
static bool blames_data(struct scene_file *file, const struct scanout_error *error)
{
	struct runner *runner = file->source.runner;

	if (!runner->target->data || runner->has_loaded || !was_read(file->slide))
		return false;
	if (file->document_count) {
		file->data_fault = *error;
		runner_withdraw_data(runner);
		file->retry_at = 0;
		return true;
	}
	if (file->data_fault.code && !strcmp(file->data_fault.message, error->message) &&
	    !file->is_watched)
		return false;
	if (file->data_fault.code)
		report_data_fault(file);
	else
		runner_warn(runner, error);
	return file->awaits_data = true;
}

/* Schedules a retry, unless the error is in the scene's text and so would only recur. */
static void note_failure(struct scene_file *file, const struct scanout_error *error)
{
	struct runner *runner = file->source.runner;

	file->source.is_choosing = false;
	if (blames_data(file, error))
		return;
	if (!file->is_watched) {
		runner_give_up(runner, error);
		return;
	}
	if (error->code != SCANOUT_ERROR_BUSY || !file->has_loaded)
		runner_warn(runner, error);
	if (error->code == SCANOUT_ERROR_INVALID || error->code == SCANOUT_ERROR_LIMIT)
		return;
	file->failing_since = MIN(file->failing_since, clock_now());
	file->retry_at = retry_time(file->failing_since);
}

static void load(struct scene_file *file)
{
	struct runner *runner = file->source.runner;
	struct scanout_error error;

	scanout_slide_close(file->slide);
	file->retry_at = NEVER;
	file->awaits_data = false;
	file->document_count = runner->document_count;
	file->slide = scanout_player_load(runner->player, file->path, &file->how, &error);
	file->source.is_choosing = file->how.is_pattern && !file->has_loaded;
	if (!file->slide)
		note_failure(file, &error);
	else if (!file->how.is_pattern)
		scanout_slide_show(file->slide, runner->target->fade);
}

static void on_scan(void *owner, const struct scan_result *scan)
{
	struct scene_file *file = owner;
	struct scanout_error error;

	if (!scan->type && !file->stamp.inode) {
		error_set_errno(&error, scan->failure, "%s: cannot open it", file->path);
		runner_give_up(file->source.runner, &error);
	} else if (scan->type && !stamp_equal(&scan->stamp, &file->stamp)) {
		file->stamp = scan->stamp;
		file->failing_since = NEVER;
		load(file);
	}
}

static void start(struct source *source)
{
	struct scene_file *file = file_of(source);
	struct scanout_error error;

	file->failing_since = file->retry_at = NEVER;
	if (source->runner->target->data && !source->runner->document_count)
		runner_start_duration(source->runner);
	if (!file->is_watched) {
		load(file);
		return;
	}
	runner_start_duration(source->runner);
	source->is_choosing = true;
	file->watch =
		watch_start(source->runner->watcher, file->path, WATCH_PROMPTLY, on_scan, file);
	if (!file->watch && !fail_memory(&error))
		runner_give_up(source->runner, &error);
}

static int64_t prepare(struct source *source)
{
	struct scene_file *file = file_of(source);

	if (file->retry_at <= clock_now() ||
	    (file->awaits_data && file->document_count < source->runner->document_count))
		load(file);
	else if (file->awaits_data && !file->is_watched && !source->runner->expects_data)
		runner_give_up(source->runner, NULL);
	return file->retry_at;
}

/* A scene that had no output to be tried on can still fail after it has loaded. */
static bool take_event(struct source *source, const struct scanout_player_event *event)
{
	struct scene_file *file = file_of(source);

	if (!event->slide || event->slide != file->slide)
		return false;
	if (event->type == SCANOUT_PLAYER_FAILED) {
		note_failure(file, event->error);
		return true;
	}
	if (event->type != SCANOUT_PLAYER_LOADED)
		return false;
	if (file->data_fault.code)
		report_data_fault(file);
	file->has_loaded = true;
	source->is_choosing = false;
	runner_forget_warnings(source->runner);
	if (file->how.is_pattern) {
		runner_set_pattern(source->runner, file->slide);
		file->slide = NULL;
	}
	return true;
}

static void stop(struct source *source)
{
	struct scene_file *file = file_of(source);

	watch_stop(file->watch);
	if ((file->is_watched || file->awaits_data) && !file->has_loaded)
		runner_note_failure(source->runner);
}

void scene_file_add(struct runner *runner, struct scene_file *file)
{
	static const struct source_kind kind = { start, prepare, take_event, .stop = stop };

	runner_add(runner, &file->source, &kind);
}
