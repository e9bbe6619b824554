/* SPDX-License-Identifier: MIT */
/* Changes are new values for some variables. One that is given as NULL is to be unset. */
#ifndef PLAYER_CHANGES_H
#define PLAYER_CHANGES_H

#include "scene/variables.h"

#define for_each_change(each, changes)                                                             \
	for (struct variable **each##_at = (changes)->list, *(each);                               \
	     each##_at && each##_at < (changes)->list + (changes)->count && ((each) = *each##_at); \
	     each##_at++)                                                                          \
		if ((each)->given)

/* Reads the list of scanout_player_set_all(). The names that have no value go in `cleared`. */
bool changes_read(struct variables *changes, struct variables *cleared, const char *const *list,
		  struct scanout_error *error);

/* Unsets whatever `earlier` sets at or under a cleared name, unless it has a new value. */
bool changes_clear(struct variables *changes, const struct variables *cleared,
		   const struct variables *earlier, struct scanout_error *error);

/* Whether the variables would still be within the player's limits. */
bool changes_fit(const struct variables *changes, const struct variables *variables,
		 struct scanout_error *error);

#endif
