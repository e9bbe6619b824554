/* SPDX-License-Identifier: MIT */
/* A batch of new values for variables. A NULL value unsets its variable. */
#ifndef PLAYER_CHANGES_H
#define PLAYER_CHANGES_H

#include "scene/variables.h"

#define for_each_change(each, changes)                                                             \
	for (struct variable **each##_at = (changes)->list, *(each);                               \
	     each##_at && each##_at < (changes)->list + (changes)->count && ((each) = *each##_at); \
	     each##_at++)                                                                          \
		if ((each)->given)

/* Parses the list of scanout_player_set_all(). Names without a value go in `cleared`. */
bool changes_read(struct variables *changes, struct variables *cleared, const char *const *list,
		  struct scanout_error *error);

/* Unsets whatever `earlier` sets at or under a cleared name, unless it has a new value. */
bool changes_clear(struct variables *changes, const struct variables *cleared,
		   const struct variables *earlier, struct scanout_error *error);

/* Fails if applying the changes would take `variables` over the player's limits. */
bool changes_fit(const struct variables *changes, const struct variables *variables,
		 struct scanout_error *error);

#endif
