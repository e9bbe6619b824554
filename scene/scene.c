// SPDX-License-Identifier: MIT
/* What a scene holds, and how each statement changes that. */
#include "scene/scene.h"

#include <inttypes.h>
#include <string.h>

#include "base/array.h"
#include "base/spelling.h"
#include "scene/args.h"
#include "scene/builtins.h"

#define MAX_SCENE_MIB 256

bool scene_fail_at(const struct scanout_scene *scene, uint64_t line, struct scanout_error *error)
{
	return scene->name && fail_at(error, "%s:%" PRIu64, scene->name, line);
}

static void statements_finish(struct statements *statements)
{
	for (size_t i = 0; i < statements->count; i++)
		free(statements->list[i]);
	free(statements->list);
	*statements = (struct statements){ 0 };
}

static bool statements_add(struct statements *statements, const struct scanout_scene *scene,
			   const struct kind *kind, size_t size, struct scanout_error *error)
{
	bool has_background = statements->count && statements->list[0]->kind == &background_kind;
	struct statement **list, *statement;

	if (statements->count - has_background == SCANOUT_MAX_STATEMENTS ||
	    statements->bytes + size > MAX_SCENE_MIB << 20)
		return fail(error, SCANOUT_ERROR_LIMIT,
			    "over the limit of %d statements or %d MiB; "
			    "start each frame with 'background', or change variables instead",
			    SCANOUT_MAX_STATEMENTS, MAX_SCENE_MIB);
	list = array_reserve(statements->list, &statements->capacity, statements->count + 1,
			     sizeof(struct statement *), error);
	if (!list)
		return false;
	statements->list = list;
	statement = malloc(sizeof(*statement) + size);
	if (!statement)
		return fail_memory(error);
	statement->kind = kind;
	statement->line = scene->line;
	statement->live = template_has_variables(scene->template);
	memcpy(statement->template, scene->template, size);
	list[statements->count++] = statement;
	statements->bytes += size;
	return true;
}

void scene_present(struct scanout_scene *scene)
{
	if (scene->afresh.count) {
		statements_finish(&scene->statements);
		scene->statements = scene->afresh;
		scene->afresh = (struct statements){ 0 };
	}
	scene->shown = scene->statements.count;
	variables_present(&scene->variables);
	scene->revision++;
}

static bool take_drawing(struct scanout_scene *scene, size_t size, struct scanout_error *error)
{
	const struct kind *kind = kind_find(scene->words.list[0].text, error);
	struct args args = { .screen = { 0, 0, 100, 100 }, .error = error };
	struct statements fresh = { 0 };
	struct item trial;

	/* Laid out for a made-up screen, so that a mistake shows as its line is read. */
	if (!kind || !args_sort(&args, kind, &scene->words) || !item_lay_out(&trial, &args))
		return false;
	item_finish(&trial);

	/* A background that may be hidden later has to keep what is under it. */
	if (kind != &background_kind || option(&args, "if"))
		return statements_add(scene->afresh.count ? &scene->afresh : &scene->statements,
				      scene, kind, size, error);
	if (!statements_add(&fresh, scene, kind, size, error)) {
		statements_finish(&fresh);
		return false;
	}
	statements_finish(&scene->afresh);
	scene->afresh = fresh;
	return true;
}

/* `set` and `present` act as they are read, so their `if=` is decided there and then. */
static bool take_condition(struct words *words, size_t arguments)
{
	const struct word *last = &words->list[words->count - 1];

	if (words->count != arguments + 2 || !last->named || !word_starts_with(last->text, "if="))
		return true;
	words->count--;
	return last->text[strlen("if=")];
}

static bool take_set(struct scanout_scene *scene, struct scanout_error *error)
{
	const struct word *words = scene->words.list;
	bool wanted = take_condition(&scene->words, 2);

	if (scene->words.count != 3)
		return fail(error, SCANOUT_ERROR_INVALID,
			    "write set NAME VALUE, with quotes around a value that has spaces");
	if (scene->read_builtin)
		return fail(
			error, SCANOUT_ERROR_INVALID,
			"a set is filled in once, so it cannot use screen.* or clock.*; use them directly");
	return !wanted || variables_draft(&scene->variables, words[1].text, words[2].text,
					  scene->whole_file || !scene->revision, error);
}

static bool take_present(struct scanout_scene *scene, struct scanout_error *error)
{
	bool wanted = take_condition(&scene->words, 0);

	if (scene->words.count != 1)
		return fail(error, SCANOUT_ERROR_INVALID, "'%.80s' is a word too many for present",
			    scene->words.list[1].text);
	if (wanted)
		scene_present(scene);
	return true;
}

static const char *read_draft(void *context, const char *name)
{
	struct scanout_scene *scene = context;
	const char *value = variables_get(&scene->variables, name, true);

	scene->read_builtin |= !value && is_builtin(name);
	return value;
}

bool scene_take_line(struct scanout_scene *scene, const char *line, struct scanout_error *error)
{
	size_t size = template_split(line, scene->template, error);
	const struct word *keyword;

	scene->read_builtin = false;
	if (!size || !words_fill(&scene->words, scene->template, read_draft, scene, error))
		return false;
	if (!scene->words.count)
		return true;
	keyword = &scene->words.list[0];
	if (keyword->live)
		return fail(error, SCANOUT_ERROR_INVALID,
			    "a line starts with a keyword, never with a variable");
	if (word_equals(keyword->text, "set"))
		return take_set(scene, error);
	if (word_equals(keyword->text, "present"))
		return take_present(scene, error);
	return take_drawing(scene, size, error);
}

bool scanout_scene_set(struct scanout_scene *scene, const char *name, const char *value,
		       struct scanout_error *error)
{
	if (!variables_give(&scene->variables, name, value, error))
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
		free(attachment);
	}
	statements_finish(&scene->statements);
	statements_finish(&scene->afresh);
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
	struct attachment *attachment = malloc(sizeof(*attachment) + strlen(name) + 1);

	if (!attachment)
		return fail_memory(error);
	*attachment = (struct attachment){ .next = scene->attachments, .data = data, .size = size };
	memcpy(attachment->name, name, strlen(name) + 1);
	scene->attachments = attachment;
	return true;
}

uint64_t scanout_scene_revision(const struct scanout_scene *scene)
{
	return scene->revision;
}
