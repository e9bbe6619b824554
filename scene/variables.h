/* SPDX-License-Identifier: MIT */
/* Each variable has the value that views see, and maybe a draft that will replace it. */
#ifndef SCENE_VARIABLES_H
#define SCENE_VARIABLES_H

#include <scanout/base.h>

struct variable {
	const char *name;
	char *value, *draft;
	bool given;	/* set by the program, so a `set` is only its default */
	char *fallback; /* that default, for when the program takes its value back */
	size_t index;	/* in the list */
	struct variable *next_draft;
	/* A plain variable starts the list of its variants, such as NAME@240 and NAME@mono. */
	struct variable *next_variant;
	int under; /* a variant is for shorter sides under this; 0 is @mono */
};

struct variables {
	void *tree;
	struct variable **list; /* in the order that they came, but for those that were removed */
	size_t count, capacity;
	struct variable *drafts;
	size_t bytes; /* total length of all values, drafts and defaults */
};

/* A `set` statement makes a draft, which waits for variables_present(). */
bool variables_draft(struct variables *variables, const char *name, const char *value,
		     bool is_default, struct scanout_error *error);
void variables_present(struct variables *variables);

/* A value of NULL unsets it. */
bool variables_give(struct variables *variables, const char *name, const char *value,
		    struct scanout_error *error);

/* Reverts a given value. A variable with no default is removed, so names can come and go. */
void variables_withdraw(struct variables *variables, const char *name);

/* Returns NULL if the variable is unset. */
const char *variables_get(const struct variables *variables, const char *name, bool with_drafts);

/* Returns the value that a view sees: that of the variant that best suits its screen. */
const char *variables_get_for(const struct variables *variables, const char *name, int shorter_side,
			      bool mono);

bool variables_is_given(const struct variables *variables, const char *name);
/* Leaves the value, but has it count as not given. */
void variables_disown(struct variables *variables, const char *name);

/* Frees the variables, and leaves the struct empty and usable. */
void variables_finish(struct variables *variables);

#endif
