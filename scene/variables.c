// SPDX-License-Identifier: MIT
/* Stores variables in a search tree, with their drafts, defaults and variants. */
#include "scene/variables.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

#include <scanout/scene.h>

#include "base/array.h"
#include "base/name.h"

#define MAX_VARIANTS 16

static int compare_names(const void *a, const void *b)
{
	return strcmp(((const struct variable *)a)->name, ((const struct variable *)b)->name);
}

static struct variable *find(const struct variables *variables, const char *name)
{
	struct variable **node =
		tfind(&(struct variable){ .name = name }, &variables->tree, compare_names);

	return node ? *node : NULL;
}

static struct variable *add(struct variables *variables, const char *name,
			    struct scanout_error *error)
{
	size_t length = strlen(name);
	struct variable **list, *variable;

	if (variables->count == SCANOUT_MAX_VARIABLES) {
		error_set(error, SCANOUT_ERROR_LIMIT, "over the limit of %d variables; reuse names",
			  SCANOUT_MAX_VARIABLES);
		return NULL;
	}
	list = array_reserve(variables->list, &variables->capacity, variables->count + 1,
			     sizeof(struct variable *), error);
	if (!list)
		return NULL;
	variables->list = list;
	variable = calloc(1, sizeof(*variable) + length + 1);
	if (variable)
		variable->name = memcpy(variable + 1, name, length);
	if (!variable || !tsearch(variable, &variables->tree, compare_names)) {
		free(variable);
		fail_memory(error);
		return NULL;
	}
	variable->index = variables->count++;
	list[variable->index] = variable;
	return variable;
}

/* Returns the `under` that a suffix such as @240 stands for, or -1 if it is no variant. */
static int read_variant(const char *ending)
{
	size_t digits = *ending == '@' ? strspn(ending + 1, "0123456789") : 0;

	if (!strcmp(ending, "@mono"))
		return 0;
	if (!digits || digits > 5 || ending[1] == '0' || ending[1 + digits])
		return -1;
	return (int)strtol(ending + 1, NULL, 10);
}

static struct variable *add_variant(struct variables *variables, const char *name, size_t length,
				    struct scanout_error *error)
{
	char plain[MAX_NAME + 1] = "";
	struct variable *last, *variant;
	int count = 0;

	memcpy(plain, name, length);
	last = find(variables, plain);
	if (!last && !(last = add(variables, plain, error)))
		return NULL;
	for (; last->next_variant; last = last->next_variant)
		count++;
	if (count == MAX_VARIANTS) {
		error_set(error, SCANOUT_ERROR_LIMIT,
			  "%.80s is over the limit of %d variants; use fewer", plain, MAX_VARIANTS);
		return NULL;
	}
	variant = last->next_variant = add(variables, name, error);
	if (variant)
		variant->under = read_variant(name + length);
	return variant;
}

static struct variable *find_or_add(struct variables *variables, const char *name,
				    struct scanout_error *error)
{
	struct variable *variable = find(variables, name);
	size_t length = name_length(name);

	if (variable)
		return variable;
	if (length && length <= MAX_NAME && !name[length])
		return add(variables, name, error);
	if (length && length <= MAX_NAME && read_variant(name + length) >= 0)
		return add_variant(variables, name, length, error);
	error_set(error, SCANOUT_ERROR_INVALID,
		  "'%.80s' cannot name a variable; use up to %d letters, digits, _, - and .%s",
		  name, MAX_NAME, name[length] == '@' ? ", then @mono or a size such as @240" : "");
	return NULL;
}

static size_t length_of(const char *value)
{
	return value ? strlen(value) : 0;
}

static bool store(struct variables *variables, char **place, const char *name, const char *value,
		  struct scanout_error *error)
{
	size_t bytes = variables->bytes - length_of(*place) + length_of(value);
	char *copy;

	if (length_of(value) > SCANOUT_MAX_LINE)
		return fail(error, SCANOUT_ERROR_LIMIT,
			    "the value of %s is over the limit of %d KiB; shorten it", name,
			    SCANOUT_MAX_LINE / 1024);
	if (bytes > SCANOUT_MAX_VARIABLE_BYTES)
		return fail(
			error, SCANOUT_ERROR_LIMIT,
			"the variables are over the limit of %d MiB in all; use fewer or shorter",
			SCANOUT_MAX_VARIABLE_BYTES >> 20);
	copy = value ? strdup(value) : NULL;
	if (value && !copy)
		return fail_memory(error);
	free(*place);
	*place = copy;
	variables->bytes = bytes;
	return true;
}

bool variables_draft(struct variables *variables, const char *name, const char *value,
		     bool is_default, struct scanout_error *error)
{
	struct variable *variable = find_or_add(variables, name, error);
	bool listed = variable && variable->draft;

	if (variable && variable->given && is_default)
		return store(variables, &variable->fallback, name, value, error);
	if (!variable || !store(variables, &variable->draft, name, value, error))
		return false;
	if (!listed) {
		variable->next_draft = variables->drafts;
		variables->drafts = variable;
	}
	return true;
}

void variables_present(struct variables *variables)
{
	for (struct variable *variable = variables->drafts; variable;
	     variable = variable->next_draft) {
		variables->bytes -= length_of(variable->value);
		free(variable->value);
		variable->value = variable->draft;
		variable->draft = NULL;
	}
	variables->drafts = NULL;
}

bool variables_give(struct variables *variables, const char *name, const char *value,
		    struct scanout_error *error)
{
	struct variable *variable = find_or_add(variables, name, error);

	if (!variable)
		return false;
	if (!variable->given && variable->draft &&
	    !store(variables, &variable->fallback, name, variable->draft, error))
		return false;
	if (!variable->given && !variable->draft) {
		char *fresh = NULL;

		if (!store(variables, &fresh, name, value, error))
			return false;
		variables->bytes -= length_of(variable->fallback);
		free(variable->fallback);
		variable->fallback = variable->value;
		variable->value = fresh;
	} else if (!store(variables, &variable->value, name, value, error)) {
		return false;
	}
	variable->given = true;
	/* An earlier `set` that is still waiting must not undo this. */
	return !variable->draft || !value || store(variables, &variable->draft, name, value, error);
}

static void free_variable(void *node)
{
	struct variable *variable = node;

	free(variable->value);
	free(variable->draft);
	free(variable->fallback);
	free(variable);
}

void variables_withdraw(struct variables *variables, const char *name)
{
	struct variable *variable = find(variables, name), *last;

	if (!variable || !variable->given)
		return;
	variables->bytes -= length_of(variable->value);
	free(variable->value);
	variable->value = variable->fallback;
	variable->fallback = NULL;
	variable->given = false;
	if (variable->draft)
		store(variables, &variable->draft, name, variable->value ? variable->value : "",
		      NULL);
	if (variable->value || variable->draft || variable->next_variant || strchr(name, '@'))
		return;
	last = variables->list[--variables->count];
	last->index = variable->index;
	variables->list[last->index] = last;
	tdelete(variable, &variables->tree, compare_names);
	free_variable(variable);
}

const char *variables_get(const struct variables *variables, const char *name, bool with_drafts)
{
	const struct variable *variable = find(variables, name);

	if (!variable)
		return NULL;
	return with_drafts && variable->draft ? variable->draft : variable->value;
}

const char *variables_get_for(const struct variables *variables, const char *name, int shorter_side,
			      bool mono)
{
	const struct variable *plain = find(variables, name), *best = plain;

	if (!plain)
		return NULL;
	for (const struct variable *variant = plain; (variant = variant->next_variant);)
		if (variant->value && (variant->under ? shorter_side < variant->under : mono) &&
		    (best == plain || variant->under < best->under))
			best = variant;
	return best->value;
}

bool variables_is_given(const struct variables *variables, const char *name)
{
	const struct variable *variable = find(variables, name);

	return variable && variable->given;
}

void variables_disown(struct variables *variables, const char *name)
{
	struct variable *variable = find(variables, name);

	if (variable)
		variable->given = false;
}

void variables_finish(struct variables *variables)
{
	tdestroy(variables->tree, free_variable);
	free(variables->list);
	*variables = (struct variables){ 0 };
}
