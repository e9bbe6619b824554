/* SPDX-License-Identifier: MIT */
/* A statement is a line as it is kept. Groups are flat: what is inside one follows it, deeper. */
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
	const struct statement
		*last_local;  /* the latest that it can read, which leads to the rest */
	uint32_t local_index; /* for a local: how many come before it in the list */
	uint8_t depth;	      /* the number of places around it */
	bool live;	      /* It uses variables, or is in a group. */
	bool is_repeated;     /* each= has made it. */
	char template[];
};

struct statements {
	struct statement **list;
	size_t count, capacity, bytes;
	size_t repeated_count, local_count;
};

/* Its template has `size` bytes, which are left for the caller to write if `template` is NULL. */
struct statement *statement_create(const struct kind *kind, uint64_t line, const char *template,
				   size_t size, struct scanout_error *error);

/* The name of the variable that it makes. */
const char *statement_name(const struct statement *statement);
/* The latest local of that name that the statement can read, or NULL. */
const struct statement *statement_find_local(const struct statement *statement, const char *name);

/* This tells whether the list stays within its limits with as much more as `more` counts. */
bool statements_have_room(const struct statements *statements, const struct statements *more,
			  struct scanout_error *error);
/* It takes the statement over, even on failure. NULL passes on a failure to make one. */
bool statements_add(struct statements *statements, struct statement *statement,
		    struct scanout_error *error);
/* This moves those from `first` on to the end of another list: all of them, or none. */
bool statements_move(struct statements *to, struct statements *from, size_t first,
		     struct scanout_error *error);
/* This frees those from `first` on. */
void statements_cut(struct statements *statements, size_t first);
void statements_finish(struct statements *statements);

#endif
