/* SPDX-License-Identifier: MIT */
/*
 * The names that have a value, as a tree in which all the elements of an array are one. So a field
 * is known if any element has it.
 */
#ifndef SCENE_KNOWN_NAMES_H
#define SCENE_KNOWN_NAMES_H

#include <scanout/base.h>

#include "base/name.h"

/* A zeroed struct is empty. */
struct known_names {
	struct known_name **list;
	size_t count, capacity;
	size_t offers; /* comparisons made for suggestions, which are limited */
};

enum standing {
	NAME_KNOWN,  /* set, or under a null or an empty array */
	NAME_PARENT, /* only names under it are set */
	NAME_UNKNOWN,
};

struct name_match {
	enum standing standing;
	size_t known_length;	    /* length of the prefix that exists */
	char nearest[MAX_NAME + 1]; /* suggested spelling; may be empty */
	bool is_typo;		    /* `nearest` is too close to be a different word */
};

/* Copies the name with '#' in place of each array index. */
void name_pattern(char pattern[MAX_NAME + 1], const char *name);

/* Add them all, then sort them, then ask. */
bool known_names_add(struct known_names *names, const char *name, bool is_empty,
		     struct scanout_error *error);
void known_names_sort(struct known_names *names);
/* `alias` is a further first word to suggest, or NULL. */
struct name_match known_names_match(struct known_names *names, const char *name, const char *alias);
void known_names_finish(struct known_names *names);

#endif
