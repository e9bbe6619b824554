// SPDX-License-Identifier: MIT
/*
 * Finds uses of unset variables. Data often omits what does not apply, and a scene tests for it
 * with if=, so a name in a condition or a hidden statement is reported only if it looks like a
 * typo.
 */
#include "scene/unset.h"

#include <search.h>
#include <stdio.h>

#include "base/error.h"
#include "base/spelling.h"
#include "scene/known_names.h"

#define MAX_WARNINGS 1000

struct use {
	const struct statement *statement;
	bool is_hidden;
	size_t order;
};

struct name_usage {
	const struct scanout_view *view;
	struct known_names names;
	struct use *uses;
	size_t use_count;
	void *settled; /* tree of the patterns that need no further check */
	void *excused; /* likewise, but only where the name may be absent */
	size_t warning_count;
	bool has_live_tap;
	char alias[MAX_NAME + 1]; /* the word that a group last had for its element */
	struct scanout_error *error;
};

static bool gather_names(struct name_usage *usage)
{
	const struct scanout_view *view = usage->view;
	const struct scanout_scene *scene = view->scene;
	struct known_names *names = &usage->names;
	bool done = true;

	for (size_t i = 0; done && i < scene->variables.count; i++) {
		const struct variable *variable = scene->variables.list[i];

		if (!strchr(variable->name, '@'))
			done = known_names_add(names, variable->name,
					       variable->given && !*variable->value, usage->error);
	}
	for (size_t i = 0; done && i < scene->timed_count; i++)
		done = known_names_add(names, scene->timed[i].name, false, usage->error);
	/* A `set` whose condition has failed makes no variable. */
	for (size_t i = 0; done && i < scene->sets.count; i++)
		done = known_names_add(names, next_word(scene->sets.list[i]->template) + 1, false,
				       usage->error);
	for (size_t i = 0; done && i < view->count; i++) {
		char name[MAX_NAME + 1] = TOUCH_PREFIX;

		if (view->slots[i].item.tap && name_append(name, view->slots[i].item.tap))
			done = known_names_add(names, name, false, usage->error);
	}
	known_names_sort(names);
	return done;
}

static bool is_condition(const char *piece)
{
	return *piece == PIECE_NAMED &&
	       (word_starts_with(piece + 1, "if=") || word_starts_with(piece + 1, "unless="));
}

static bool has_condition(const struct statement *statement)
{
	const char *word = statement->template;

	while (*word != PIECE_END && !is_condition(word))
		word = next_word(word);
	return *word != PIECE_END;
}

static bool has_live_tap(const struct statement *statement)
{
	for (const char *word = statement->template; *word != PIECE_END; word = next_word(word))
		if (*word == PIECE_NAMED && word_starts_with(word + 1, "tap=") &&
		    next_piece(word) != next_word(word))
			return true;
	return false;
}

static void add_use(struct name_usage *usage, const struct statement *statement, bool is_hidden)
{
	usage->uses[usage->use_count] = (struct use){ statement, is_hidden, usage->use_count };
	usage->use_count += statement != NULL;
}

static int compare_uses(const void *a, const void *b)
{
	const struct use *one = a, *other = b;

	if (one->statement->line != other->statement->line)
		return one->statement->line < other->statement->line ? -1 : 1;
	return (one->order > other->order) - (one->order < other->order);
}

static bool gather_uses(struct name_usage *usage)
{
	const struct scanout_view *view = usage->view;
	const struct scanout_scene *scene = view->scene;

	usage->uses = allocate((scene->sets.count + view->timed_count + view->count + 1) *
				       sizeof(struct use),
			       usage->error);
	if (!usage->uses)
		return false;
	for (size_t i = 0; i < scene->sets.count; i++)
		add_use(usage, scene->sets.list[i], has_condition(scene->sets.list[i]));
	for (size_t i = 0; i < view->timed_count; i++)
		add_use(usage, scene->timed[i].shown, !view->timed[i].kind);
	for (size_t i = 0; i < view->count; i++) {
		const struct statement *statement = scene->statements.list[i];

		usage->has_live_tap |= !view->slots[i].item.tap && has_live_tap(statement);
		add_use(usage, statement,
			statement->kind->evaluate ? !view->locals[statement->local_index].timed.kind
						  : view->slots[i].item.is_hidden);
	}
	qsort(usage->uses, usage->use_count, sizeof(struct use), compare_uses);
	return true;
}

static int compare_texts(const void *a, const void *b)
{
	return strcmp(a, b);
}

static bool remember(struct name_usage *usage, void **tree, const char *pattern)
{
	char *copy = strdup(pattern);

	if (copy && tsearch(copy, tree, compare_texts))
		return true;
	free(copy);
	return fail_memory(usage->error);
}

/* A cell has renamed the start of `written`. Returns where the rest begins in `name`. */
static size_t element_length(const char *name, const char *written)
{
	return written ? strlen(name) - strlen(written + strcspn(written, ".")) : 0;
}

static void warn(struct name_usage *usage, uint64_t line, const char *name, const char *written,
		 const struct name_match *match)
{
	const struct scanout_scene *scene = usage->view->scene;
	size_t element = element_length(name, written);
	const char *spelt = written ? written : name;
	struct scanout_error warning;

	if (match->standing == NAME_PARENT)
		error_set(&warning, SCANOUT_OK,
			  "warning: nothing sets ${%s}, only names under it; use one of those",
			  spelt);
	else if (*match->nearest)
		error_set(&warning, SCANOUT_OK,
			  "warning: nothing sets ${%s}; did you mean ${%.*s%s}?", spelt,
			  written ? (int)strcspn(written, ".") : 0, spelt,
			  match->nearest + element);
	else
		error_set(&warning, SCANOUT_OK, "warning: nothing sets ${%s}, so it is empty",
			  spelt);
	scene_fail_at(scene, line, &warning);
	scene_report(&scene->options, &warning);
	usage->warning_count++;
}

static bool check_name(struct name_usage *usage, const struct statement *statement,
		       const char *name, const char *written, bool may_be_absent)
{
	struct name_match match;
	char pattern[MAX_NAME + 1];

	name_pattern(pattern, name);
	/* The parser has already warned of a misspelt built-in name. */
	if (is_builtin(name) || statement_find_local(statement, name) ||
	    tfind(pattern, &usage->settled, compare_texts) ||
	    (may_be_absent && tfind(pattern, &usage->excused, compare_texts)))
		return true;
	match = known_names_match(&usage->names, name,
				  statement->is_repeated ? usage->alias : NULL);
	/* A missing array is reported for its group, and not again for each field. */
	if (match.standing == NAME_KNOWN || match.known_length < element_length(name, written))
		return remember(usage, &usage->settled, pattern);
	/* ${touch.NAME} is never optional, unless a tap takes its name from data. */
	may_be_absent &=
		strncmp(name, TOUCH_PREFIX, strlen(TOUCH_PREFIX)) != 0 || usage->has_live_tap;
	if (may_be_absent && match.standing == NAME_UNKNOWN && !match.is_typo)
		return remember(usage, &usage->excused, pattern);
	warn(usage, statement->line, name, written, &match);
	return remember(usage, &usage->settled, pattern);
}

static bool check_use(struct name_usage *usage, const struct use *use)
{
	const char *written = NULL;
	bool in_condition = false, done = true;

	for (const char *piece = use->statement->template;
	     done && *piece != PIECE_END && usage->warning_count < MAX_WARNINGS;
	     piece = next_piece(piece)) {
		if (*piece == PIECE_WORD || *piece == PIECE_NAMED)
			in_condition = is_condition(piece);
		if (*piece == PIECE_VARIABLE)
			done = check_name(usage, use->statement, piece + 1, written,
					  in_condition || use->is_hidden);
		written = *piece == PIECE_WRITTEN ? piece + 1 : NULL;
		if (written)
			snprintf(usage->alias, sizeof(usage->alias), "%.*s",
				 (int)strcspn(written, "."), written);
	}
	return done;
}

bool unset_warn(const struct scanout_view *view, struct scanout_error *error)
{
	struct name_usage usage = { view, .alias = "item", .error = error };
	bool done = gather_names(&usage) && gather_uses(&usage);

	for (size_t i = 0; done && i < usage.use_count; i++)
		done = check_use(&usage, &usage.uses[i]);
	tdestroy(usage.settled, free);
	tdestroy(usage.excused, free);
	known_names_finish(&usage.names);
	free(usage.uses);
	return done;
}
