/* SPDX-License-Identifier: MIT */
/* Parsed lines, and lists of them. A group's contents follow it in the list, at a greater depth. */
#ifndef SCENE_STATEMENT_H
#define SCENE_STATEMENT_H

#include <scanout/scene.h>

#define MAX_SCENE_MIB 256
/* A group with each= takes two, one for itself and one for its cells. */
#define MAX_DEPTH (2 * SCANOUT_MAX_GROUP_DEPTH)

/* A local is an `animate`, `clock`, `map` or `set` that makes a variable for its cell alone. */
struct statement {
	const struct kind *kind;
	uint64_t line;
	const struct statement *last_local; /* the latest local in scope; links to the rest */
	uint32_t local_index;		    /* for a local: how many come before it in the list */
	uint8_t depth;			    /* the number of places around it */
	bool live;			    /* uses variables, or is in a group */
	bool is_repeated;		    /* made by each= */
	char template[];
};

struct statements {
	struct statement **list;
	size_t count, capacity, bytes;
	size_t repeated_count, local_count;
};

/* Copies `size` bytes of template, or leaves them for the caller to write if it is NULL. */
struct statement *statement_create(const struct kind *kind, uint64_t line, const char *template,
				   size_t size, struct scanout_error *error);

/* Returns the name of the variable that the statement defines. */
const char *statement_name(const struct statement *statement);
/* The latest local of that name that the statement can read, or NULL. */
const struct statement *statement_find_local(const struct statement *statement, const char *name);

/* Fails if adding the counts in `more` would take the list over its limits. */
bool statements_have_room(const struct statements *statements, const struct statements *more,
			  struct scanout_error *error);
/* Takes ownership of the statement, even on failure. A NULL statement just fails. */
bool statements_add(struct statements *statements, struct statement *statement,
		    struct scanout_error *error);
/* Moves the statements from `first` on to the end of `to`: all of them, or none. */
bool statements_move(struct statements *to, struct statements *from, size_t first,
		     struct scanout_error *error);
/* Frees the statements from `first` on. */
void statements_cut(struct statements *statements, size_t first);
void statements_finish(struct statements *statements);

#endif
