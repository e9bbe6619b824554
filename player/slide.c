// SPDX-License-Identifier: MIT
#include "player/slide.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/error.h"
#include "base/trigger.h"
#include "scene/view.h"

#define MAX_WAITING_TEXT (1 << 20)

static void keep_warning(void *context, const char *message)
{
	struct scanout_slide *slide = context;
	struct scanout_error warning;

	error_set(&warning, SCANOUT_ERROR_CORRUPT, "%s", message);
	faults_add(&slide->warnings, SCANOUT_PLAYER_WARNING, &warning, 0);
}

static void free_first_variables(struct scanout_slide *slide)
{
	for (size_t i = 0; slide->first_variables && slide->first_variables[i]; i++)
		free(slide->first_variables[i]);
	free(slide->first_variables);
	slide->first_variables = NULL;
}

static void make_scene(struct scanout_slide *slide)
{
	const struct scanout_slide_options *how = &slide->options;
	struct scanout_scene_options options = {
		.variables = (const char *const *)slide->first_variables,
		.accept_partial = true,
		.warn = keep_warning,
		.warn_context = slide,
		.threads = slide->threads,
	};

	slide->made_scene =
		how->make ? how->make(how->context, slide->path, &options, &slide->failure)
			  : scanout_scene_open(slide->path, &options, NULL, &slide->failure);
	free_first_variables(slide);
	if (slide->made_scene)
		slide->failure.code = SCANOUT_OK;
	else if (!slide->failure.code)
		error_set(&slide->failure, SCANOUT_ERROR_INVALID, "%s: no scene was made",
			  slide->path);
}

static void update_view(struct scanout_slide *slide, struct slide_view *each)
{
	struct scanout_error *error = slide->failure.code ? NULL : &slide->failure;
	struct scanout_screen screen = each->facts.screen;

	screen.connector = each->facts.connector;
	screen.time = slide->time;
	screen.motion = slide->motion;
	if (!each->view && !(each->view = scanout_view_create(slide->made_scene, error)))
		return;
	each->view->starts_at_zero = true;
	if (slide->rechecks_files)
		view_recheck(each->view);
	scanout_view_update(each->view, &screen, error);
}

/* This is the task, and so the only place where a user's file is opened or a picture decoded. */
static void bring_up_to_date(void *context)
{
	struct scanout_slide *slide = context;

	slide->failure.code = SCANOUT_OK;
	if (!slide->made_scene)
		make_scene(slide);
	if (!slide->made_scene || !scanout_scene_revision(slide->made_scene))
		return;
	for (struct slide_view *each = slide->views; each; each = each->next)
		update_view(slide, each);
}

static void discard(void *slide)
{
	slide_destroy(slide);
}

static bool copy_variables(struct scanout_slide *slide, const struct variables *variables)
{
	char **list = slide->first_variables = calloc(variables->count + 1, sizeof(*list));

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

struct scanout_slide *slide_create(const char *path, const struct scanout_slide_options *options,
				   const struct variables *variables, struct scanout_error *error)
{
	struct scanout_slide *slide = calloc(1, sizeof(*slide));

	if (slide) {
		slide->options = *options;
		slide->task = (struct task){ bring_up_to_date, discard, .context = slide };
		snprintf(slide->connector, sizeof(slide->connector), "%s",
			 options->connector ? options->connector : "");
		slide->path = strdup(path);
		if (slide->path && copy_variables(slide, variables))
			return slide;
		slide_destroy(slide);
	} else if (options->release) {
		options->release(options->context);
	}
	error_set(error, SCANOUT_ERROR_MEMORY, "%s: out of memory", path);
	return NULL;
}

void slide_destroy(struct scanout_slide *slide)
{
	while (slide->views)
		slide_drop_view(&slide->views);
	scanout_scene_destroy(slide->made_scene);
	if (slide->options.release)
		slide->options.release(slide->options.context);
	free_first_variables(slide);
	variables_finish(&slide->waiting_variables);
	faults_finish(&slide->faults);
	faults_finish(&slide->warnings);
	free(slide->waiting_text);
	free(slide->path);
	free(slide);
}

bool slide_is_for(const struct scanout_slide *slide, const struct screen *screen)
{
	return !*slide->connector || !strcasecmp(slide->connector, screen->facts.connector);
}

bool slide_feed(struct scanout_slide *slide, const char *text, size_t size,
		struct scanout_error *error)
{
	char *larger;

	slide->text_has_ended |= !text;
	if (!text || !size)
		return true;
	if (slide->waiting_size >= MAX_WAITING_TEXT)
		return fail(error, SCANOUT_ERROR_BUSY, "the scene has not yet taken the last text");
	larger = realloc(slide->waiting_text, slide->waiting_size + size);
	if (!larger)
		return fail_memory(error);
	memcpy(larger + slide->waiting_size, text, size);
	slide->waiting_text = larger;
	slide->waiting_size += size;
	return true;
}

static void note_trouble(struct scanout_slide *slide, const struct scanout_error *error)
{
	faults_add(&slide->faults, SCANOUT_PLAYER_TROUBLE, error,
		   scanout_scene_revision(slide->scene));
}

/* A line at a time, so that a wrong one costs only itself. */
static void take_text(struct scanout_slide *slide)
{
	struct scanout_error error;

	for (size_t at = 0, length; at < slide->waiting_size; at += length) {
		const char *line = slide->waiting_text + at;
		const char *newline = memchr(line, '\n', slide->waiting_size - at);

		length = newline ? (size_t)(newline - line) + 1 : slide->waiting_size - at;
		if (!scanout_scene_feed(slide->scene, line, length, &error))
			note_trouble(slide, &error);
	}
	if (slide->text_has_ended && !scanout_scene_finish(slide->scene, &error))
		note_trouble(slide, &error);
	free(slide->waiting_text);
	slide->waiting_text = NULL;
	slide->waiting_size = 0;
	slide->text_has_ended = false;
}

void slide_take_waiting_changes(struct scanout_slide *slide)
{
	struct variables *waiting = &slide->waiting_variables;
	struct scanout_error error;

	for (size_t i = 0; i < waiting->count; i++)
		if (waiting->list[i]->given &&
		    !scanout_scene_set(slide->scene, waiting->list[i]->name,
				       waiting->list[i]->value, &error))
			note_trouble(slide, &error);
	variables_finish(waiting);
	take_text(slide);
}

static struct slide_view *find_view(const struct scanout_slide *slide, const struct screen *screen)
{
	struct slide_view *each = slide->views;

	while (each && each->facts.id != screen->facts.id)
		each = each->next;
	return each;
}

bool slide_add_view(struct scanout_slide *slide, const struct screen *screen)
{
	struct slide_view *each = find_view(slide, screen);

	if (!each) {
		each = calloc(1, sizeof(*each));
		if (!each)
			return false;
		each->next = slide->views;
		slide->views = each;
	}
	each->facts = screen->facts;
	return true;
}

void slide_drop_view(struct slide_view **link)
{
	struct slide_view *gone = *link;

	*link = gone->next;
	scanout_view_destroy(gone->view);
	free(gone);
}

struct scanout_view *slide_view_for(const struct scanout_slide *slide, const struct screen *screen)
{
	const struct slide_view *each = find_view(slide, screen);

	return each && output_facts_equal(&each->facts, &screen->facts) ? each->view : NULL;
}

static bool any_view(const struct scanout_slide *slide, bool (*test)(const struct scanout_view *))
{
	for (const struct slide_view *each = slide->views; each; each = each->next)
		if (each->view && test(each->view))
			return true;
	return false;
}

bool slide_has_damage(const struct scanout_slide *slide)
{
	return any_view(slide, view_has_damage);
}

bool slide_has_files(const struct scanout_slide *slide)
{
	return any_view(slide, view_has_files);
}

int64_t slide_next_change(const struct scanout_slide *slide)
{
	int64_t soonest = NEVER;

	for (const struct slide_view *each = slide->views; each; each = each->next)
		if (each->view && scanout_view_due(each->view) != SCANOUT_NEVER)
			soonest = MIN(soonest, slide->put_up_at +
						       scanout_view_due(each->view) * MILLISECOND);
	return soonest;
}
