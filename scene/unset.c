// SPDX-License-Identifier: MIT
/*
 * Data often leaves out what does not apply, and a scene asks for it with if=. So a name in a
 * condition, or in a statement that is hidden, is told of only if it looks like a slip.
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

struct survey {
	const struct scanout_view *view;
	struct known_names names;
	struct use *uses;
	size_t use_count;
	void *settled,
		*excused; /* trees of patterns: for every use, and for one that may be absent */
	size_t told_count;
	bool has_live_tap;
	char alias[MAX_NAME + 1]; /* the word that a group last had for its element */
	struct scanout_error *error;
};

static bool gather_names(struct survey *survey)
{
	const struct scanout_view *view = survey->view;
	const struct scanout_scene *scene = view->scene;
	struct known_names *names = &survey->names;
	bool done = true;

	for (size_t i = 0; done && i < scene->variables.count; i++) {
		const struct variable *variable = scene->variables.list[i];

		if (!strchr(variable->name, '@'))
			done = known_names_add(names, variable->name,
					       variable->given && !*variable->value, survey->error);
	}
	for (size_t i = 0; done && i < scene->timed_count; i++)
		done = known_names_add(names, scene->timed[i].name, false, survey->error);
	/* A `set` whose condition has failed makes no variable. */
	for (size_t i = 0; done && i < scene->sets.count; i++)
		done = known_names_add(names, next_word(scene->sets.list[i]->template) + 1, false,
				       survey->error);
	for (size_t i = 0; done && i < view->count; i++) {
		char name[MAX_NAME + 1] = TOUCH_PREFIX;

		if (view->slots[i].item.tap && name_append(name, view->slots[i].item.tap))
			done = known_names_add(names, name, false, survey->error);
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

static void add_use(struct survey *survey, const struct statement *statement, bool is_hidden)
{
	survey->uses[survey->use_count] = (struct use){ statement, is_hidden, survey->use_count };
	survey->use_count += statement != NULL;
}

static int compare_uses(const void *a, const void *b)
{
	const struct use *one = a, *other = b;

	if (one->statement->line != other->statement->line)
		return one->statement->line < other->statement->line ? -1 : 1;
	return (one->order > other->order) - (one->order < other->order);
}

static bool gather_uses(struct survey *survey)
{
	const struct scanout_view *view = survey->view;
	const struct scanout_scene *scene = view->scene;

	survey->uses = allocate((scene->sets.count + view->timed_count + view->count + 1) *
					sizeof(struct use),
				survey->error);
	if (!survey->uses)
		return false;
	for (size_t i = 0; i < scene->sets.count; i++)
		add_use(survey, scene->sets.list[i], has_condition(scene->sets.list[i]));
	for (size_t i = 0; i < view->timed_count; i++)
		add_use(survey, scene->timed[i].shown, !view->timed[i].kind);
	for (size_t i = 0; i < view->count; i++) {
		const struct statement *statement = scene->statements.list[i];

		survey->has_live_tap |= !view->slots[i].item.tap && has_live_tap(statement);
		add_use(survey, statement,
			statement->kind->evaluate ? !view->locals[statement->local_index].timed.kind
						  : view->slots[i].item.is_hidden);
	}
	qsort(survey->uses, survey->use_count, sizeof(struct use), compare_uses);
	return true;
}

static int compare_texts(const void *a, const void *b)
{
	return strcmp(a, b);
}

static bool remember(struct survey *survey, void **tree, const char *pattern)
{
	char *copy = strdup(pattern);

	if (copy && tsearch(copy, tree, compare_texts))
		return true;
	free(copy);
	return fail_memory(survey->error);
}

/* A cell has renamed the start of `written`. The result is where the rest begins in `name`. */
static size_t element_length(const char *name, const char *written)
{
	return written ? strlen(name) - strlen(written + strcspn(written, ".")) : 0;
}

static void warn(struct survey *survey, uint64_t line, const char *name, const char *written,
		 const struct verdict_on_name *verdict)
{
	const struct scanout_scene *scene = survey->view->scene;
	size_t element = element_length(name, written);
	const char *spelt = written ? written : name;
	struct scanout_error warning;

	if (verdict->standing == NAME_PARENT)
		error_set(&warning, SCANOUT_OK,
			  "warning: nothing sets ${%s}, only names under it; use one of those",
			  spelt);
	else if (*verdict->nearest)
		error_set(&warning, SCANOUT_OK,
			  "warning: nothing sets ${%s}; did you mean ${%.*s%s}?", spelt,
			  written ? (int)strcspn(written, ".") : 0, spelt,
			  verdict->nearest + element);
	else
		error_set(&warning, SCANOUT_OK, "warning: nothing sets ${%s}, so it is empty",
			  spelt);
	scene_fail_at(scene, line, &warning);
	scene_report(&scene->options, &warning);
	survey->told_count++;
}

static bool look_at_name(struct survey *survey, const struct statement *statement, const char *name,
			 const char *written, bool may_be_absent)
{
	struct verdict_on_name verdict;
	char pattern[MAX_NAME + 1];

	name_pattern(pattern, name);
	/* A misspelt name that is built in has had its warning as it was read. */
	if (is_builtin(name) || statement_find_local(statement, name) ||
	    tfind(pattern, &survey->settled, compare_texts) ||
	    (may_be_absent && tfind(pattern, &survey->excused, compare_texts)))
		return true;
	verdict = known_names_judge(&survey->names, name,
				    statement->is_repeated ? survey->alias : NULL);
	/* An array that is missing is told of for its group, and not again for each field. */
	if (verdict.standing == NAME_KNOWN || verdict.known_length < element_length(name, written))
		return remember(survey, &survey->settled, pattern);
	/* No touch is ever left out, though its tap may take its name from data that is. */
	may_be_absent &=
		strncmp(name, TOUCH_PREFIX, strlen(TOUCH_PREFIX)) != 0 || survey->has_live_tap;
	if (may_be_absent && verdict.standing == NAME_UNKNOWN && !verdict.is_slip)
		return remember(survey, &survey->excused, pattern);
	warn(survey, statement->line, name, written, &verdict);
	return remember(survey, &survey->settled, pattern);
}

static bool look_at_use(struct survey *survey, const struct use *use)
{
	const char *written = NULL;
	bool in_condition = false, done = true;

	for (const char *piece = use->statement->template;
	     done && *piece != PIECE_END && survey->told_count < MAX_WARNINGS;
	     piece = next_piece(piece)) {
		if (*piece == PIECE_WORD || *piece == PIECE_NAMED)
			in_condition = is_condition(piece);
		if (*piece == PIECE_VARIABLE)
			done = look_at_name(survey, use->statement, piece + 1, written,
					    in_condition || use->is_hidden);
		written = *piece == PIECE_WRITTEN ? piece + 1 : NULL;
		if (written)
			snprintf(survey->alias, sizeof(survey->alias), "%.*s",
				 (int)strcspn(written, "."), written);
	}
	return done;
}

bool unset_tell(const struct scanout_view *view, struct scanout_error *error)
{
	struct survey survey = { view, .alias = "item", .error = error };
	bool done = gather_names(&survey) && gather_uses(&survey);

	for (size_t i = 0; done && i < survey.use_count; i++)
		done = look_at_use(&survey, &survey.uses[i]);
	tdestroy(survey.settled, free);
	tdestroy(survey.excused, free);
	known_names_finish(&survey.names);
	free(survey.uses);
	return done;
}
