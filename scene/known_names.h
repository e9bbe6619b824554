/* SPDX-License-Identifier: MIT */
/*
 * The names that have a value, as a tree in which all the elements of an array are one. So a field
 * is known if any element has it.
 */
#ifndef SCENE_KNOWN_NAMES_H
#define SCENE_KNOWN_NAMES_H

#include <scanout/base.h>

#include "base/name.h"

/* All zero knows none. */
struct known_names {
	struct known_name **list;
	size_t count, capacity;
	size_t offers; /* Suggestions have taken this many comparisons, of which there is a limit.
			*/
};

enum standing {
	NAME_KNOWN,  /* It is set, or lies under a null or an array that has no elements yet. */
	NAME_PARENT, /* Only names under it are set. */
	NAME_UNKNOWN,
};

struct verdict_on_name {
	enum standing standing;
	size_t known_length;	    /* This much of the name leads somewhere. */
	char nearest[MAX_NAME + 1]; /* It may be empty. */
	bool is_slip;		    /* The nearest is too near to be another word. */
};

/* This writes the name with '#' for each index. */
void name_pattern(char pattern[MAX_NAME + 1], const char *name);

/* Add them all, then sort them, then ask. */
bool known_names_add(struct known_names *names, const char *name, bool is_empty,
		     struct scanout_error *error);
void known_names_sort(struct known_names *names);
/* `alias` is a further first word to suggest, or NULL. */
struct verdict_on_name known_names_judge(struct known_names *names, const char *name,
					 const char *alias);
void known_names_finish(struct known_names *names);

#endif
