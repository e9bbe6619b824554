// SPDX-License-Identifier: MIT
#include "scene/parse.h"

#include <string.h>

#include "base/array.h"
#include "base/spelling.h"
#include "scene/builtins.h"
#include "scene/item.h"

#define MAX_SCENE_MIB 256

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

static bool take_drawing(struct scanout_scene *scene, size_t size, struct scanout_error *error)
{
	const struct kind *kind = kind_find(scene->words.list[0].text, error);
	struct args args = { .screen = { 0, 0, 100, 100 }, .error = error };
	struct statements fresh = { 0 };
	struct item trial;

	/* It is laid out for a made-up screen, so that a mistake shows as its line is read. */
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

bool parse_line(struct scanout_scene *scene, const char *line, struct scanout_error *error)
{
	size_t size = template_split(line, scene->template, error);
	size_t filled_before = scene->words.filled_bytes;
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
	if (word_equals(keyword->text, "set")) {
		/* What a `set` copies counts among the variables instead. */
		scene->words.filled_bytes = filled_before;
		return take_set(scene, error);
	}
	if (word_equals(keyword->text, "present"))
		return take_present(scene, error);
	return take_drawing(scene, size, error);
}
