/* SPDX-License-Identifier: MIT */
/*
 * Statements gather here from a `group` to its `end`. With each= they are then copied for every
 * cell, with ${item} renamed to that cell's element, so a view sees only plain variables.
 */
#ifndef SCENE_GROUPS_H
#define SCENE_GROUPS_H

#include "scene/args.h"
#include "scene/statement.h"

#define MAX_ARRAY_NAME 240

struct open_group {
	size_t first;					       /* where its own statement is */
	uint8_t depth;					       /* of what is inside */
	char each[MAX_ARRAY_NAME + 1], as[MAX_ARRAY_NAME + 1]; /* Both are empty without each=. */
	size_t rows, columns;
	size_t local_count;
};

/* All zero has no group open. */
struct groups {
	struct statements gathered;
	struct open_group open[SCANOUT_MAX_GROUP_DEPTH];
	size_t count;
	/* A wrong `group` line takes all up to its `end` with it, so one mistake is one error. */
	size_t wrong_count;
	uint64_t wrong_line;
};

/* The line of the innermost group that has had no `end`, or 0. */
uint64_t groups_open_line(const struct groups *groups);
/* Whether a variable that is made now is a local. */
bool groups_are_repeating(const struct groups *groups);

/* These two take the statement over, as statements_add() does. `args` has the group's words. */
bool groups_open(struct groups *groups, struct statement *statement, struct args *args);
bool groups_add(struct groups *groups, struct statement *statement, struct scanout_error *error);
void groups_open_wrong(struct groups *groups, uint64_t line);

/* The outermost `end` adds all that has gathered to `scene`. A group that fails is dropped. */
bool groups_end(struct groups *groups, struct statements *scene, struct scanout_error *error);

/* This drops the groups that are open. */
void groups_finish(struct groups *groups);

#endif
