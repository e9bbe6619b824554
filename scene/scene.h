/* SPDX-License-Identifier: MIT */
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
	struct scanout_scene_options options; /* Their variables are read only at the start. */
	struct variables variables;
	struct attachment *attachments;
	uint64_t revision;

	/* Views see the first `shown` of these. The rest wait for `present`. */
	struct statements statements;
	size_t shown;
	/*
	 * These gather from a `background` on, until `present` puts them in the place of the
	 * above.
	 */
	struct statements afresh;
	/* The `set` statements before the first `present`, or of a whole file, for a variation. */
	struct statements sets;
	/* Like variables, these outlast a `background`. */
	struct timed_statement *timed;
	size_t timed_count, timed_capacity;

	/* These hold the text that is on its way in. */
	bool whole_file;
	bool after_cr, dropping_line;
	uint64_t line, presented_line;
	size_t line_length;
	char *line_text, *template;
	struct words words;
	struct groups groups;
	bool read_builtin, read_timed; /* The line uses such a variable. */
	int doubts, most_doubts; /* A script may repeat a line for ever, so warnings have an end. */
	struct once doubted;
	bool lost_text; /* This build has no text, and has said so. */
};

/* This puts "FILE:LINE" before the message. */
bool scene_fail_at(const struct scanout_scene *scene, uint64_t line, struct scanout_error *error);

void scene_report(const struct scanout_scene_options *options, const struct scanout_error *error);

/* The result is NULL if nothing of that name is attached. */
struct attachment *scene_attachment(const struct scanout_scene *scene, const char *name);

/* The result is an index into `timed`, or `timed_count` if there is none of that name. */
size_t scene_find_timed(const struct scanout_scene *scene, const char *name);
bool scene_has_timed(const struct scanout_scene *scene, const char *name);

void scene_present(struct scanout_scene *scene);

#endif
