// SPDX-License-Identifier: MIT
/* Builds a scene on a worker thread, and queues its input and its errors. */
#include "player/live_scene.h"

#include <stdio.h>
#include <string.h>

#include "base/error.h"

#define MAX_WAITING_TEXT (1 << 20)

/* Repeats are matched without the line number, which differs in each frame of a script. */
void live_scene_report(struct live_scene *live, struct errors *queue,
		       const struct scanout_error *fault)
{
	if (once_is_new(&live->reported, fault->message + (fault->line ? fault->cause_offset : 0),
			queue == &live->warnings))
		errors_add(queue, fault);
}

static void keep_warning(void *live, const struct scanout_error *warning)
{
	errors_add(&((struct live_scene *)live)->warnings, warning);
}

static void make_scene(struct task *task)
{
	struct live_scene *live = CONTAINER_OF(task, struct live_scene, task);
	const struct scanout_slide_options *how = &live->options;
	struct scanout_scene_options options = {
		.variables = (const char *const *)live->first_variables,
		.accept_partial = true,
		.report = keep_warning,
		.report_context = live,
		.threads = live->threads,
	};

	error_set(&live->failure, SCANOUT_ERROR_INVALID, "%s: no scene was made", live->path);
	live->made_scene = how->make
				   ? how->make(how->context, live->path, &options, &live->failure)
				   : scanout_scene_open(live->path, &options, NULL, &live->failure);
}

static void free_first_variables(struct live_scene *live)
{
	for (size_t i = 0; live->first_variables && live->first_variables[i]; i++)
		free(live->first_variables[i]);
	free(live->first_variables);
	live->first_variables = NULL;
}

static void take_scene(struct task *task)
{
	struct live_scene *live = CONTAINER_OF(task, struct live_scene, task);
	const struct variables *waiting = &live->waiting_variables;
	struct scanout_error error;

	free_first_variables(live);
	live->assets->scene = live->scene = live->made_scene;
	for (size_t i = 0; live->scene && i < waiting->count; i++)
		if (waiting->list[i]->given &&
		    !live_scene_set(live, waiting->list[i]->name, waiting->list[i]->value, &error))
			live_scene_report(live, &live->troubles, &error);
	variables_finish(&live->waiting_variables);
}

static void free_live_scene(void *context)
{
	struct live_scene *live = context;

	scanout_scene_destroy(live->made_scene);
	if (live->options.release)
		live->options.release(live->options.context);
	free_first_variables(live);
	variables_finish(&live->waiting_variables);
	errors_clear(&live->troubles);
	errors_clear(&live->warnings);
	free(live->waiting_text);
	free(live);
}

static void discard_task(struct task *task)
{
	assets_release(CONTAINER_OF(task, struct live_scene, task)->assets);
}

static bool copy_variables(struct live_scene *live, const struct variables *variables)
{
	char **list = live->first_variables = calloc(variables->count + 1, sizeof(*list));

	for (size_t i = 0; list && i < variables->count; i++) {
		const struct variable *variable = variables->list[i];
		char *text;

		if (!variable->value)
			continue;
		if (asprintf(&text, "%s=%s", variable->name, variable->value) < 0)
			return false;
		*list++ = text;
	}
	return list;
}

struct live_scene *live_scene_create(const char *path, const struct scanout_slide_options *options,
				     const struct live_scene_setup *setup,
				     struct scanout_error *error)
{
	struct live_scene *live = calloc(1, sizeof(*live) + strlen(path) + 1);

	if (live) {
		live->options = *options;
		live->threads = setup->threads;
		memcpy(live->path, path, strlen(path) + 1);
		live->task =
			(struct task){ make_scene, take_scene, discard_task, .path = live->path };
		if (copy_variables(live, setup->variables))
			live->assets = assets_create(NULL, NULL);
	}
	if (!live || !live->assets) {
		if (live)
			free_live_scene(live);
		else if (options->release)
			options->release(options->context);
		fail_memory(error);
		error_locate(error, path, 0);
		return NULL;
	}
	live->assets->release = free_live_scene;
	live->assets->release_context = live;
	live->assets->workers = setup->workers;
	live->assets->watcher = setup->watcher;
	live->assets->cells = setup->cells;
	live->assets->ignores_changes = options->ignore_changes;
	workers_add(setup->workers, &live->task);
	return live;
}

void live_scene_destroy(struct live_scene *live)
{
	task_abandon(&live->task);
}

bool live_scene_set(struct live_scene *live, const char *name, const char *value,
		    struct scanout_error *error)
{
	return live->scene ? scanout_scene_set(live->scene, name, value, error)
			   : variables_give(&live->waiting_variables, name, value, error);
}

bool live_scene_feed(struct live_scene *live, const char *text, size_t size,
		     struct scanout_error *error)
{
	char *larger;

	live->text_has_ended |= !text;
	if (!text || !size)
		return true;
	if (live->waiting_size >= MAX_WAITING_TEXT)
		return fail(error, SCANOUT_ERROR_BUSY, "the scene has not yet taken the last text");
	larger = realloc(live->waiting_text, live->waiting_size + size);
	if (!larger)
		return fail_memory(error);
	memcpy(larger + live->waiting_size, text, size);
	live->waiting_text = larger;
	live->waiting_size += size;
	return true;
}

/* The same message at the same line offset within a frame counts as a repeat. */
static void note_wrong_line(struct live_scene *live, const struct scanout_error *error)
{
	if (once_is_new(&live->reported, error->message + error->cause_offset,
			live->scene->line - live->scene->presented_line))
		errors_add(&live->troubles, error);
}

/* Feeds a line at a time, so that a bad line does not lose the ones after it. */
void live_scene_take_text(struct live_scene *live)
{
	struct scanout_error error;

	if (!live->scene)
		return;
	for (size_t at = 0, length; at < live->waiting_size; at += length) {
		const char *line = live->waiting_text + at;
		const char *newline = memchr(line, '\n', live->waiting_size - at);

		length = newline ? (size_t)(newline - line) + 1 : live->waiting_size - at;
		if (!scanout_scene_feed(live->scene, line, length, &error))
			note_wrong_line(live, &error);
	}
	if (live->text_has_ended && !scanout_scene_finish(live->scene, &error))
		note_wrong_line(live, &error);
	free(live->waiting_text);
	live->waiting_text = NULL;
	live->waiting_size = 0;
	live->text_has_ended = false;
}
