// SPDX-License-Identifier: MIT
/* Resolves variables for a view, and evaluates its `animate`, `clock`, `map` and local `set`. */
#include "scene/reading.h"

#include "base/error.h"
#include "base/hash.h"

static void depend_on(struct scanout_view *view, const struct timed *timed, unsigned *origin)
{
	view->read_due = MIN(view->read_due, timed->due);
	view->reads_own |= timed->reads_own;
	*origin |= timed->origin;
}

/* A given variable overrides a `clock`, so that a test can stop it, and a constant `set`. */
static bool gives_way(const struct scanout_view *view, const struct statement *statement,
		      const char *name)
{
	if (statement->kind == &set_kind && !template_has_variables(statement->template))
		return variables_is_given(&view->scene->variables, name) ||
		       (view->variation && variables_is_given(&view->variation->variables, name));
	return statement->kind == &clock_kind && variables_is_given(&view->scene->variables, name);
}

/* A hidden local exposes an earlier one. It is still a dependency, since it may reappear. */
static const char *read_local(struct scanout_view *view, const char *name, unsigned *origin)
{
	const struct statement *statement = view->reading;

	while ((statement = statement_find_local(statement, name))) {
		const struct local *local = &view->locals[statement->local_index];

		if (gives_way(view, statement, name))
			continue;
		depend_on(view, &local->timed, origin);
		if (local->timed.kind)
			return local->timed.kind == &set_kind ? local->value : local->timed.text;
	}
	return NULL;
}

static const char *read_timed(struct scanout_view *view, const char *name, unsigned *origin)
{
	size_t index = scene_find_timed(view->scene, name);
	const struct timed *timed = index < view->timed_known ? &view->timed[index] : NULL;

	if (!timed || !timed->kind || gives_way(view, view->scene->timed[index].shown, name))
		return NULL;
	depend_on(view, timed, origin);
	return timed->text;
}

static const char *read_variable(void *context, const char *name, unsigned *origin)
{
	struct scanout_view *view = context;
	const struct variables *own = view->variation ? &view->variation->variables : NULL;
	int side = MIN(view->screen.width, view->screen.height);
	const char *value;

	if ((value = read_local(view, name, origin)) || (value = read_timed(view, name, origin)))
		return value;
	if (own && (value = variables_get_for(own, name, side, view->grays == 2))) {
		view->reads_own |=
			variables_is_given(own, name) || !variables_get(own, name, false);
		return value;
	}
	value = variables_get_for(&view->scene->variables, name, side, view->grays == 2);
	return value ? value : builtins_get(&view->builtins, name);
}

bool view_read(struct scanout_view *view, const struct statement *statement,
	       struct scanout_error *error)
{
	const struct level *level = &view->levels[statement->depth];

	view->reading = statement;
	view->read_due = SCANOUT_NEVER;
	view->reads_own = level->reads_own;
	view->words.place = level->place;
	return words_fill(&view->words, statement->template, read_variable, view, error);
}

bool view_update_timed(struct scanout_view *view, struct timed *timed,
		       const struct statement *statement, struct scanout_error *error)
{
	const struct kind *kind = statement->kind;
	struct args args = { view->screen, view->grays == 2, view->assets, .error = error };
	struct timed fresh = timed->kind == kind ? *timed : (struct timed){ .kind = kind };

	timed->due = SCANOUT_NEVER;
	if (!view_read(view, statement, error) || !args_sort(&args, kind, &view->words))
		return false;
	if (args_is_shown(&args)) {
		fresh.origin = args_origin(&args);
		args.kind->evaluate(&args, &fresh);
	} else {
		fresh = (struct timed){ .due = SCANOUT_NEVER, .origin = args_origin(&args) };
	}
	fresh.due = MIN(fresh.due, view->read_due);
	/* A motion carries on from slide to slide, so it is no slide's own. */
	fresh.reads_own = view->reads_own && kind != &animate_kind;
	if (!args.failed)
		*timed = fresh;
	return !args.failed;
}

static bool keep_value(struct local *local, const char *value, struct scanout_error *error)
{
	char *copy;

	if (local->value && !strcmp(local->value, value))
		return true;
	if (!(copy = strdup(value)))
		return fail_memory(error);
	free(local->value);
	local->value = copy;
	return true;
}

/* From a pipe, a motion carries on into a frame that has the same local at the same place. */
bool view_update_local(struct scanout_view *view, const struct statement *statement,
		       struct scanout_error *error)
{
	struct local *local = &view->locals[statement->local_index];
	uint64_t name = hash_text(0, statement_name(statement));

	if (local->name != name)
		local->timed = (struct timed){ 0 };
	local->name = name;
	return view_update_timed(view, &local->timed, statement, error) &&
	       (local->timed.kind != &set_kind ||
		keep_value(local, view->words.list[1].text, error));
}
