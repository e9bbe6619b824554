// SPDX-License-Identifier: MIT
/* Creates and destroys scenes, sets their variables, and publishes a frame at `present`. */
#include "scene/scene.h"

#include <string.h>

#include "base/array.h"
#include "base/hash.h"

bool scene_fail_at(const struct scanout_scene *scene, uint64_t line, struct scanout_error *error)
{
	if (scene->name)
		error_locate(error, scene->name, line);
	return false;
}

void scene_report(const struct scanout_scene_options *options, const struct scanout_error *error)
{
	if (options->report)
		options->report(options->report_context, error);
}

size_t scene_find_timed(const struct scanout_scene *scene, const char *name)
{
	uint64_t hash = scene->timed_count ? hash_text(0, name) : 0;
	size_t i = 0;

	while (i < scene->timed_count &&
	       (scene->timed[i].hash != hash || strcmp(scene->timed[i].name, name) != 0))
		i++;
	return i;
}

bool scene_has_timed(const struct scanout_scene *scene, const char *name)
{
	return scene_find_timed(scene, name) < scene->timed_count;
}

void scene_present(struct scanout_scene *scene)
{
	if (scene->afresh.count) {
		statements_finish(&scene->statements);
		scene->statements = scene->afresh;
		scene->afresh = (struct statements){ 0 };
	}
	scene->shown = scene->statements.count;
	for (size_t i = 0; i < scene->timed_count; i++) {
		struct timed_statement *timed = &scene->timed[i];

		if (!timed->draft)
			continue;
		free(timed->shown);
		timed->shown = timed->draft;
		timed->draft = NULL;
	}
	variables_present(&scene->variables);
	scene->revision++;
	scene->presented_line = scene->line;
	/* A stream may go on for ever, so the limit is on each of its frames. */
	if (!scene->whole_file)
		scene->words.filled_bytes = 0;
}

bool scanout_scene_set(struct scanout_scene *scene, const char *name, const char *value,
		       struct scanout_error *error)
{
	if (!value)
		variables_withdraw(&scene->variables, name);
	else if (!variables_give(&scene->variables, name, value, error))
		return false;
	if (scene->revision)
		scene->revision++;
	return true;
}

const char *scanout_scene_variable(const struct scanout_scene *scene, size_t index,
				   const char **value)
{
	if (index >= scene->variables.count)
		return NULL;
	*value = scene->variables.list[index]->value;
	return scene->variables.list[index]->name;
}

static bool assign(struct scanout_scene *scene, const char *assignment, struct scanout_error *error)
{
	const char *equals = strchr(assignment, '=');
	char *name;
	bool done;

	if (!equals)
		return fail(error, SCANOUT_ERROR_INVALID, "'%.80s' is not NAME=VALUE", assignment);
	name = strndup(assignment, (size_t)(equals - assignment));
	done = name ? scanout_scene_set(scene, name, equals + 1, error) : fail_memory(error);
	free(name);
	return done;
}

static bool scene_init(struct scanout_scene *scene, const char *name,
		       const struct scanout_scene_options *options, struct scanout_error *error)
{
	if (options)
		scene->options = *options;
	scene->line = 1;
	/* Each line is laid out for a made-up screen, so that a mistake shows as it is read. */
	scene->words.place = place_of_screen((struct scanout_rect){ 0, 0, 100, 100 });
	scene->max_warnings = ARRAY_SIZE(scene->warned.entries);
	scene->name = name ? strdup(name) : NULL;
	scene->line_text = malloc(SCANOUT_MAX_LINE + 1);
	scene->template = malloc(TEMPLATE_ROOM(SCANOUT_MAX_LINE));
	if ((name && !scene->name) || !scene->line_text || !scene->template)
		return fail_memory(error);
	for (size_t i = 0; options && options->variables && options->variables[i]; i++)
		if (!assign(scene, options->variables[i], error))
			return false;
	return true;
}

struct scanout_scene *scanout_scene_create(const char *name,
					   const struct scanout_scene_options *options,
					   struct scanout_error *error)
{
	struct scanout_scene *scene = calloc(1, sizeof(*scene));

	if (scene ? scene_init(scene, name, options, error) : fail_memory(error))
		return scene;
	scanout_scene_destroy(scene);
	return NULL;
}

void scanout_scene_destroy(struct scanout_scene *scene)
{
	if (!scene)
		return;
	while (scene->attachments) {
		struct attachment *attachment = scene->attachments;

		scene->attachments = attachment->next;
		attachment_release(attachment);
	}
	statements_finish(&scene->statements);
	statements_finish(&scene->afresh);
	statements_finish(&scene->sets);
	groups_finish(&scene->groups);
	for (size_t i = 0; i < scene->timed_count; i++) {
		free(scene->timed[i].name);
		free(scene->timed[i].shown);
		free(scene->timed[i].draft);
	}
	free(scene->timed);
	variables_finish(&scene->variables);
	words_finish(&scene->words);
	free(scene->template);
	free(scene->line_text);
	free(scene->name);
	free(scene);
}

bool scanout_scene_attach(struct scanout_scene *scene, const char *name, const void *data,
			  size_t size, struct scanout_error *error)
{
	struct attachment *attachment = attachment_create(name, data, size, error);

	if (!attachment)
		return false;
	attachment->next = scene->attachments;
	scene->attachments = attachment;
	return true;
}

struct attachment *scene_attachment(const struct scanout_scene *scene, const char *name)
{
	struct attachment *attachment = scene->attachments;

	while (attachment && strcmp(attachment->name, name) != 0)
		attachment = attachment->next;
	return attachment;
}

uint64_t scanout_scene_revision(const struct scanout_scene *scene)
{
	return scene->revision;
}
