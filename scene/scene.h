/* SPDX-License-Identifier: MIT */
/* The inside of a scene: its statements, its variables and the parser's state. */
#ifndef SCENE_SCENE_H
#define SCENE_SCENE_H

#include <scanout/scene.h>

#include "base/once.h"
#include "scene/attachment.h"
#include "scene/groups.h"
#include "scene/variables.h"
#include "scene/words.h"

/* A later statement for the same name takes the place of this one, at the next `present`. */
struct timed_statement {
	char *name;
	uint64_t hash; /* of the name */
	struct statement *shown, *draft;
};

struct scanout_scene {
	char *name;
	struct scanout_scene_options options; /* their variables are read only at creation */
	struct variables variables;
	struct attachment *attachments;
	uint64_t revision;

	/* Views see the first `shown` of these. The rest wait for `present`. */
	struct statements statements;
	size_t shown;
	/* Statements from a `background` on, which replace `statements` at the next `present`. */
	struct statements afresh;
	/* The `set` statements before the first `present`, or of a whole file, for a variation. */
	struct statements sets;
	uint64_t sets_revision; /* for which they were last evaluated again */
	bool has_later_sets;	/* after the first `present` */
	/* Like variables, these outlast a `background`. */
	struct timed_statement *timed;
	size_t timed_count, timed_capacity;

	/* The parser's state. */
	bool whole_file;
	bool after_cr, dropping_line;
	uint64_t line, presented_line;
	size_t line_length;
	char *line_text, *template;
	struct words words;
	struct groups groups;
	bool read_builtin, read_timed;	 /* the line uses such a variable */
	int warning_count, max_warnings; /* limited, since a script may never end */
	struct once warned;
	bool lost_text; /* has warned that this build has no text */
};

/* Prefixes the message with "FILE:LINE" if the scene has a name. Returns false. */
bool scene_fail_at(const struct scanout_scene *scene, uint64_t line, struct scanout_error *error);

void scene_report(const struct scanout_scene_options *options, const struct scanout_error *error);

/* Returns NULL if nothing of that name is attached. */
struct attachment *scene_attachment(const struct scanout_scene *scene, const char *name);

/* Returns an index into `timed`, or `timed_count` if the name is not there. */
size_t scene_find_timed(const struct scanout_scene *scene, const char *name);
bool scene_has_timed(const struct scanout_scene *scene, const char *name);

void scene_present(struct scanout_scene *scene);

#endif
