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
	size_t first;					       /* index of its own statement */
	uint8_t depth;					       /* of what is inside */
	char each[MAX_ARRAY_NAME + 1], as[MAX_ARRAY_NAME + 1]; /* both empty without each= */
	size_t rows, columns;
	size_t local_count;
};

/* A zeroed struct has no group open. */
struct groups {
	struct statements gathered;
	struct open_group open[SCANOUT_MAX_GROUP_DEPTH];
	size_t count;
	/* A bad `group` line discards everything up to its `end`, so one mistake is one error. */
	size_t wrong_count;
	uint64_t wrong_line;
};

/* The line of the innermost group that has had no `end`, or 0. */
uint64_t groups_open_line(const struct groups *groups);
/* Whether a variable that is made now is a local. */
bool groups_are_repeating(const struct groups *groups);

/* Both take ownership of the statement, as statements_add() does. `args` has the group's words. */
bool groups_open(struct groups *groups, struct statement *statement, struct args *args);
bool groups_add(struct groups *groups, struct statement *statement, struct scanout_error *error);
void groups_open_wrong(struct groups *groups, uint64_t line);

/* The outermost `end` adds all that has gathered to `scene`. A group that fails is dropped. */
bool groups_end(struct groups *groups, struct statements *scene, struct scanout_error *error);

/* Discards any open groups. */
void groups_finish(struct groups *groups);

#endif
