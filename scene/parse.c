// SPDX-License-Identifier: MIT
/* Parses one line at a time, and adds its statement or variable to the scene. */
#include "scene/parse.h"

#include <inttypes.h>
#include <string.h>

#include "base/array.h"
#include "base/hash.h"
#include "base/name.h"
#include "base/spelling.h"
#include "scene/builtins.h"
#include "scene/item.h"
#include "scene/lint.h"
#include "scene/timed.h"

static struct statement *make_statement(const struct scanout_scene *scene, const struct kind *kind,
					struct scanout_error *error)
{
	return statement_create(kind, scene->line, scene->template, template_size(scene->template),
				error);
}

static struct statements *current_frame(struct scanout_scene *scene)
{
	return scene->afresh.count ? &scene->afresh : &scene->statements;
}

static struct timed_statement *find_timed(struct scanout_scene *scene, const char *name,
					  struct scanout_error *error)
{
	size_t index = scene_find_timed(scene, name);
	struct timed_statement *list;

	if (index < scene->timed_count)
		return &scene->timed[index];
	if (scene->timed_count == MAX_TIMED) {
		error_set(error, SCANOUT_ERROR_LIMIT,
			  "over the limit of %d names for animate, clock and map; reuse them",
			  MAX_TIMED);
		return NULL;
	}
	list = array_reserve(scene->timed, &scene->timed_capacity, scene->timed_count + 1,
			     sizeof(*list), error);
	if (!list)
		return NULL;
	scene->timed = list;
	list[scene->timed_count] =
		(struct timed_statement){ .name = strdup(name), .hash = hash_text(0, name) };
	if (list[scene->timed_count].name)
		return &list[scene->timed_count++];
	fail_memory(error);
	return NULL;
}

static bool reads(const struct statement *statement, const char *name)
{
	for (const char *piece = statement->template; *piece != PIECE_END;
	     piece = next_piece(piece))
		if (*piece == PIECE_VARIABLE && !strcmp(piece + 1, name))
			return true;
	return false;
}

/* Outside a cell, each name has one statement, and they are evaluated in line order. */
static void warn_of_order(struct scanout_scene *scene, const struct kind *kind,
			  const struct timed_statement *timed)
{
	if (timed->draft && kind == &map_kind)
		lint_warn(
			scene,
			"this map takes the place of the '%s' before it, for earlier lines too; give it another name",
			timed->name);
	if (timed->draft || timed->shown)
		return;
	for (const struct timed_statement *earlier = scene->timed; earlier < timed; earlier++)
		if (earlier->draft && earlier->draft->kind == &map_kind &&
		    reads(earlier->draft, timed->name))
			lint_warn(
				scene,
				"the map of '%s' comes first, so it cannot follow '%s'; move it below this line",
				earlier->name, timed->name);
}

static bool take_timed(struct scanout_scene *scene, struct args *args)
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
	if (args->failed)
		return false;
	if (groups_are_repeating(&scene->groups))
		return groups_add(&scene->groups, make_statement(scene, args->kind, args->error),
				  args->error);
	if (!(timed = find_timed(scene, name->text, args->error)) ||
	    !(statement = make_statement(scene, args->kind, args->error)))
		return false;
	warn_of_order(scene, args->kind, timed);
	free(timed->draft);
	timed->draft = statement;
	return true;
}

static bool take_drawing(struct scanout_scene *scene, struct scanout_error *error)
{
	const struct kind *kind = kind_find(scene->words.list[0].text, error);
	struct args args = { .screen = scene->words.place.box, .error = error };
	struct statements fresh = { 0 };
	struct item trial;

	if (!kind || !args_sort(&args, kind, &scene->words))
		return false;
	if (kind->evaluate)
		return take_timed(scene, &args);
	if (!item_lay_out(&trial, &args))
		return false;
	item_finish(&trial);
	if (kind == &group_kind &&
	    !groups_open(&scene->groups, make_statement(scene, kind, error), &args))
		return false;
	if (args.warning)
		lint_warn(scene, "%s", args.warning);
	if (!WITH_TEXT && (kind == &text_kind || kind == &terminal_kind)) {
		if (!scene->lost_text)
			lint_warn(scene, "the scene shows without its words, since text was left "
					 "out of this build; rebuild with WITH_TEXT=1");
		scene->lost_text = true;
		return true;
	}

	if (kind == &group_kind)
		return true;
	if (groups_open_line(&scene->groups))
		return groups_add(&scene->groups, make_statement(scene, kind, error), error);
	/* A background that may be hidden later has to keep what is under it. */
	if (kind != &background_kind || option(&args, "if") || option(&args, "unless"))
		return statements_add(current_frame(scene), make_statement(scene, kind, error),
				      error);
	if (!statements_add(&fresh, make_statement(scene, kind, error), error)) {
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

/* The value may look like an option, so it is marked as a plain word. */
static bool take_local_set(struct scanout_scene *scene, struct scanout_error *error)
{
	struct args args = { .error = error };

	if (strchr(scene->words.list[1].text, '@'))
		return fail(error, SCANOUT_ERROR_INVALID,
			    "a cell has no variants of its own; set this one before the group");
	scene->template[next_word(next_word(scene->template)) - scene->template] = PIECE_WORD;
	scene->words.list[2].named = false;
	return args_sort(&args, &set_kind, &scene->words) && take_timed(scene, &args);
}

static bool take_set(struct scanout_scene *scene, struct scanout_error *error)
{
	const struct word *words = scene->words.list;
	bool wanted = take_condition(&scene->words, 2);
	bool is_default = scene->whole_file || !scene->revision;

	if (scene->words.count != 3)
		return fail(error, SCANOUT_ERROR_INVALID,
			    "write set NAME VALUE, with quotes around a value that has spaces");
	if (groups_are_repeating(&scene->groups))
		return take_local_set(scene, error);
	if (scene->read_builtin)
		return fail(
			error, SCANOUT_ERROR_INVALID,
			"a set is filled in once, so it cannot use screen.* or clock.*; use them directly");
	if (scene->read_timed)
		lint_warn(
			scene,
			"'set' reads its variables only once, so it cannot follow 'animate', 'clock' or 'map'; use that variable directly");
	scene->has_later_sets |= !is_default;
	/* A script may set variables for ever, so only a limited number are kept. */
	if (is_default && scene->sets.count < SCANOUT_MAX_VARIABLES &&
	    !statements_add(&scene->sets, make_statement(scene, NULL, error), error))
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

/* Evaluates each `set` again, into `replay->set`. */
static bool replay_sets(struct replay *replay, struct scanout_error *error)
{
	const struct scanout_scene *scene = replay->scene;
	struct words words = { 0 };
	bool done = true;

	for (size_t i = 0; done && i < scene->sets.count; i++) {
		bool wanted;

		done = words_fill(&words, scene->sets.list[i]->template, read_in_replay, replay,
				  error);
		wanted = done && take_condition(&words, 2);
		/* A `set` whose condition fails only in this replay leaves an empty value. */
		if (wanted || (done && !variables_is_given(&replay->set, words.list[1].text)))
			done = variables_give(&replay->set, words.list[1].text,
					      wanted ? words.list[2].text : "", error);
	}
	words_finish(&words);
	return done;
}

bool parse_sets_again(const struct scanout_scene *scene, struct variables *own,
		      struct scanout_error *error)
{
	struct replay replay = { .scene = scene, .own = own };
	bool done = replay_sets(&replay, error);

	done = !replay.reads_own || (done && keep_differences(&replay, own, error));
	variables_finish(&replay.set);
	return done;
}

bool parse_follow_sets(struct scanout_scene *scene, struct scanout_error *error)
{
	struct replay replay = { .scene = scene, .own = &(struct variables){ 0 } };
	bool done;

	/* Following the first frame's sets would undo those of a later frame. */
	if (!scene->options.live_sets || scene->has_later_sets ||
	    scene->sets_revision == scene->revision)
		return true;
	scene->sets_revision = scene->revision;
	done = replay_sets(&replay, error);
	for (size_t i = 0; done && i < replay.set.count; i++)
		if (replay.set.list[i]->value)
			done = variables_draft(&scene->variables, replay.set.list[i]->name,
					       replay.set.list[i]->value, true, error);
	variables_present(&scene->variables);
	variables_finish(&replay.set);
	return done;
}

static bool take_present(struct scanout_scene *scene, struct scanout_error *error)
{
	bool wanted = take_condition(&scene->words, 0);

	if (scene->words.count != 1)
		return fail(error, SCANOUT_ERROR_INVALID, "'%.80s' is a word too many for present",
			    scene->words.list[1].text);
	if (wanted && groups_open_line(&scene->groups)) {
		error_set(error, SCANOUT_ERROR_INVALID,
			  "the group of line %" PRIu64 " has no 'end' before this 'present'",
			  groups_open_line(&scene->groups));
		groups_finish(&scene->groups);
		return false;
	}
	if (wanted)
		scene_present(scene);
	return true;
}

/* An `end` with an extra word still closes its group, so that no other line is blamed. */
static bool take_end(struct scanout_scene *scene, struct scanout_error *error)
{
	return groups_end(&scene->groups, current_frame(scene), error) &&
	       (scene->words.count == 1 ||
		fail(error, SCANOUT_ERROR_INVALID, "'%.80s' is a word too many for end",
		     scene->words.list[1].text));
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
		return take_set(scene, error);
	}
	if (word_equals(keyword->text, "present"))
		return take_present(scene, error);
	if (word_equals(keyword->text, "end"))
		return take_end(scene, error);
	return take_drawing(scene, error);
}

bool parse_line(struct scanout_scene *scene, const char *line, struct scanout_error *error)
{
	/* A line that fails half way still leaves its keyword to be read. */
	memset(scene->template, 0, sizeof(" group"));
	if (take_line(scene, line, error)) {
		lint_line(scene, line);
		return true;
	}
	lint_explain(line, error);
	if (word_equals(scene->template + 1, group_kind.name))
		groups_open_wrong(&scene->groups, scene->line);
	return false;
}

bool parse_finish(struct scanout_scene *scene, struct scanout_error *error)
{
	uint64_t line = groups_open_line(&scene->groups);

	if (!line)
		return true;
	groups_finish(&scene->groups);
	error_set(error, SCANOUT_ERROR_INVALID, "this group has no 'end'");
	return scene_fail_at(scene, line, error);
}
