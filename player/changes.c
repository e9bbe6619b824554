// SPDX-License-Identifier: MIT
/* Parses a batch of variable changes, expands what it clears, and checks it against the limits. */
#include "player/changes.h"

#include <stdlib.h>
#include <string.h>

#include <scanout/player.h>

#include "base/error.h"
#include "base/name.h"

/* Leaves 1 MiB of a scene's limit for the variables that the scene sets itself. */
#define MAX_BYTES (SCANOUT_MAX_VARIABLE_BYTES - (1 << 20))

bool changes_read(struct variables *changes, struct variables *cleared, const char *const *list,
		  struct scanout_error *error)
{
	bool done = true;

	for (; done && *list; list++) {
		const char *equals = strchr(*list, '=');
		char *name = strndup(*list, strcspn(*list, "="));

		done = name ? variables_give(equals ? changes : cleared, name,
					     equals ? equals + 1 : NULL, error)
			    : fail_memory(error);
		free(name);
	}
	return done;
}

static bool is_cleared(const struct variables *cleared, const char *name)
{
	char above[MAX_NAME + 1];

	for (const char *dot = name; (dot = strchr(dot, '.')); dot++) {
		*(char *)mempcpy(above, name, (size_t)(dot - name)) = '\0';
		if (variables_is_given(cleared, above))
			return true;
	}
	return variables_is_given(cleared, name);
}

bool changes_clear(struct variables *changes, const struct variables *cleared,
		   const struct variables *earlier, struct scanout_error *error)
{
	if (!cleared->count)
		return true;
	for_each_change(old, earlier)
		if (old->value && !variables_is_given(changes, old->name) &&
		    is_cleared(cleared, old->name) &&
		    !variables_give(changes, old->name, NULL, error))
			return false;
	return true;
}

bool changes_fit(const struct variables *changes, const struct variables *variables,
		 struct scanout_error *error)
{
	size_t count = variables->count, bytes = variables->bytes + changes->bytes;

	for_each_change(change, changes) {
		const char *old = variables_get(variables, change->name, false);

		count = count + !!change->value - !!old;
		bytes -= old ? strlen(old) : 0;
	}
	if (count > SCANOUT_MAX_PLAYER_VARIABLES)
		return fail(error, SCANOUT_ERROR_LIMIT,
			    "over the limit of %d variables; reuse names",
			    SCANOUT_MAX_PLAYER_VARIABLES);
	return bytes <= MAX_BYTES ||
	       fail(error, SCANOUT_ERROR_LIMIT,
		    "the variables are over the limit of %d MiB in all; use fewer or shorter",
		    MAX_BYTES >> 20);
}
