// SPDX-License-Identifier: MIT
#include "scene/parse.h"

#include <string.h>

#include "base/array.h"
#include "base/name.h"
#include "base/spelling.h"
#include "scene/builtins.h"
#include "scene/doubts.h"
#include "scene/item.h"
#include "scene/timed.h"

#define MAX_SCENE_MIB 256

static struct statement *make_statement(const struct scanout_scene *scene, const struct kind *kind,
					size_t size)
{
	struct statement *statement = malloc(sizeof(*statement) + size);

	if (!statement)
		return NULL;
	statement->kind = kind;
	statement->line = scene->line;
	statement->live = template_has_variables(scene->template);
	memcpy(statement->template, scene->template, size);
	return statement;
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
	statement = make_statement(scene, kind, size);
	if (!statement)
		return fail_memory(error);
	list[statements->count++] = statement;
	statements->bytes += size;
	return true;
}

static struct timed_statement *find_timed(struct scanout_scene *scene, const char *name,
					  struct scanout_error *error)
{
	struct timed_statement *list;

	for (size_t i = 0; i < scene->timed_count; i++)
		if (!strcmp(scene->timed[i].name, name))
			return &scene->timed[i];
	if (scene->timed_count == MAX_TIMED) {
		error_set(error, SCANOUT_ERROR_LIMIT,
			  "over the limit of %d names for animate and clock; reuse them",
			  MAX_TIMED);
		return NULL;
	}
	list = array_reserve(scene->timed, &scene->timed_capacity, scene->timed_count + 1,
			     sizeof(*list), error);
	if (!list)
		return NULL;
	scene->timed = list;
	list[scene->timed_count] = (struct timed_statement){ .name = strdup(name) };
	if (list[scene->timed_count].name)
		return &list[scene->timed_count++];
	fail_memory(error);
	return NULL;
}

static bool take_timed(struct scanout_scene *scene, struct args *args, size_t size)
{
	const struct word *name = &args->words[0];
	struct timed_statement *timed;
	struct statement *statement;

	if (name->live || !*name->text || name->text[name_length(name->text)])
		return fail(
			args->error, SCANOUT_ERROR_INVALID,
			"%s needs the bare name of a variable first, as in %s x; use letters, digits, _, - and .",
			args->kind->name, args->kind->name);
	args->kind->evaluate(args, &(struct timed){ 0 });
	if (args->failed || !(timed = find_timed(scene, name->text, args->error)))
		return false;
	statement = make_statement(scene, args->kind, size);
	if (!statement)
		return fail_memory(args->error);
	free(timed->draft);
	timed->draft = statement;
	return true;
}

static bool take_drawing(struct scanout_scene *scene, size_t size, struct scanout_error *error)
{
	const struct kind *kind = kind_find(scene->words.list[0].text, error);
	struct args args = { .screen = { 0, 0, 100, 100 }, .error = error };
	struct statements fresh = { 0 };
	struct item trial;

	if (!kind || !args_sort(&args, kind, &scene->words))
		return false;
	if (kind->evaluate)
		return take_timed(scene, &args, size);
	/* It is laid out for a made-up screen, so that a mistake shows as its line is read. */
	if (!item_lay_out(&trial, &args))
		return false;
	item_finish(&trial);
	if (args.doubt)
		doubts_tell(scene, "%s", args.doubt);
	if (!WITH_TEXT && kind == &text_kind) {
		if (!scene->lost_text)
			doubts_tell(scene, "the scene shows without its words, since text was left "
					   "out of this build; rebuild with WITH_TEXT=1");
		scene->lost_text = true;
		return true;
	}

	/* A background that may be hidden later has to keep what is under it. */
	if (kind != &background_kind || option(&args, "if") || option(&args, "unless"))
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

/* `set` and `present` act as they are read, so their conditions are decided there and then. */
static bool take_condition(struct words *words, size_t arguments)
{
	bool wanted = true;

	for (; words->count > arguments + 1; words->count--) {
		const struct word *last = &words->list[words->count - 1];

		if (last->named && word_starts_with(last->text, "if="))
			wanted &= last->text[strlen("if=")] != '\0';
		else if (last->named && word_starts_with(last->text, "unless="))
			wanted &= !last->text[strlen("unless=")];
		else
			break;
	}
	return wanted;
}

static bool take_set(struct scanout_scene *scene, size_t size, struct scanout_error *error)
{
	const struct word *words = scene->words.list;
	bool wanted = take_condition(&scene->words, 2);
	bool is_default = scene->whole_file || !scene->revision;

	if (scene->words.count != 3)
		return fail(error, SCANOUT_ERROR_INVALID,
			    "write set NAME VALUE, with quotes around a value that has spaces");
	if (scene->read_builtin)
		return fail(
			error, SCANOUT_ERROR_INVALID,
			"a set is filled in once, so it cannot use screen.* or clock.*; use them directly");
	if (scene->read_timed)
		doubts_tell(
			scene,
			"'set' reads its variables only once, so it cannot follow 'animate' or 'clock'; use that variable directly");
	/* A script may set variables for ever, so only so many of its first are kept. */
	if (is_default && scene->sets.count < SCANOUT_MAX_VARIABLES &&
	    !statements_add(&scene->sets, scene, NULL, size, error))
		return false;
	return !wanted ||
	       variables_draft(&scene->variables, words[1].text, words[2].text, is_default, error);
}

struct replay {
	const struct scanout_scene *scene;
	const struct variables *own;
	struct variables set;
	bool reads_own;
};

static const char *read_in_replay(void *context, const char *name, unsigned *origin)
{
	struct replay *replay = context;

	(void)origin;
	if (variables_is_given(replay->own, name)) {
		replay->reads_own = true;
		return variables_get(replay->own, name, false);
	}
	return variables_get(variables_is_given(&replay->scene->variables, name)
				     ? &replay->scene->variables
				     : &replay->set,
			     name, false);
}

static bool keep_differences(struct replay *replay, struct variables *own,
			     struct scanout_error *error)
{
	const struct variables *usual = &replay->scene->variables;

	for (size_t i = 0; i < replay->set.count; i++) {
		const struct variable *variable = replay->set.list[i];
		const char *before = variables_get(usual, variable->name, false);

		if (variable->value && strcmp(before ? before : "", variable->value) != 0 &&
		    !variables_is_given(usual, variable->name) &&
		    !variables_is_given(own, variable->name) &&
		    !variables_give(own, variable->name, variable->value, error))
			return false;
	}
	return true;
}

bool parse_sets_again(const struct scanout_scene *scene, struct variables *own,
		      struct scanout_error *error)
{
	struct replay replay = { .scene = scene, .own = own };
	struct words words = { 0 };
	bool done = true;

	for (size_t i = 0; done && i < scene->sets.count; i++) {
		bool wanted;

		done = words_fill(&words, scene->sets.list[i]->template, read_in_replay, &replay,
				  error);
		wanted = done && take_condition(&words, 2);
		/* One whose condition has failed only this time leaves an empty value. */
		if (wanted || (done && !variables_is_given(&replay.set, words.list[1].text)))
			done = variables_give(&replay.set, words.list[1].text,
					      wanted ? words.list[2].text : "", error);
	}
	done = !replay.reads_own || (done && keep_differences(&replay, own, error));
	variables_finish(&replay.set);
	words_finish(&words);
	return done;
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

static const char *read_draft(void *context, const char *name, unsigned *origin)
{
	struct scanout_scene *scene = context;
	const char *value = variables_get(&scene->variables, name, true);

	scene->read_builtin |= !value && is_builtin(name);
	if (!value && scene_has_timed(scene, name)) {
		*origin |= FROM_TIME;
		scene->read_timed = true;
	}
	return value;
}

static bool take_line(struct scanout_scene *scene, const char *line, struct scanout_error *error)
{
	size_t size = template_split(line, scene->template, error);
	size_t filled_before = scene->words.filled_bytes;
	const struct word *keyword;

	scene->read_builtin = scene->read_timed = false;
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
		return take_set(scene, size, error);
	}
	if (word_equals(keyword->text, "present"))
		return take_present(scene, error);
	return take_drawing(scene, size, error);
}

bool parse_line(struct scanout_scene *scene, const char *line, struct scanout_error *error)
{
	bool taken = take_line(scene, line, error);

	if (taken)
		doubts_look_over(scene);
	else
		doubts_explain(line, error);
	return taken;
}
