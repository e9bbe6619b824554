/* SPDX-License-Identifier: MIT */
/* Each variable has the value that views see, and maybe a draft that will replace it. */
#ifndef SCENE_VARIABLES_H
#define SCENE_VARIABLES_H

#include <scanout/base.h>

struct variable {
	const char *name;
	char *value, *draft;
	bool given;	/* The program set it, so a `set` is only its default. */
	char *fallback; /* that default, for when the program takes its value back */
	size_t index;	/* in the list */
	struct variable *next_draft;
	/* A plain variable starts the list of its variants, such as NAME@240 and NAME@mono. */
	struct variable *next_variant;
	int under; /* A variant is for shorter sides under this, or if it is 0 for two grays. */
};

struct variables {
	void *tree;
	struct variable **list; /* in the order that they came, but for those that were removed */
	size_t count, capacity;
	struct variable *drafts;
	size_t bytes; /* This is the length of every value and draft together. */
};

/* A `set` statement makes a draft, which waits for variables_present(). */
bool variables_draft(struct variables *variables, const char *name, const char *value,
		     bool is_default, struct scanout_error *error);
void variables_present(struct variables *variables);

/* A value of NULL unsets it. */
bool variables_give(struct variables *variables, const char *name, const char *value,
		    struct scanout_error *error);

/* Takes a given value back. A variable with no default is removed, so that names can come and go.
 */
void variables_withdraw(struct variables *variables, const char *name);

/* The result is NULL if the variable is unset. */
const char *variables_get(const struct variables *variables, const char *name, bool with_drafts);

/* This gives what a view sees, which is the variant that suits its screen best. */
const char *variables_get_for(const struct variables *variables, const char *name, int shorter_side,
			      bool mono);

bool variables_is_given(const struct variables *variables, const char *name);
/* Leaves the value, but has it count as not given. */
void variables_disown(struct variables *variables, const char *name);

/* This leaves them empty. */
void variables_finish(struct variables *variables);

#endif
