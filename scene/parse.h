/* SPDX-License-Identifier: MIT */
/* The parser checks each line, and changes the scene as the line says. It opens no file. */
#ifndef SCENE_PARSE_H
#define SCENE_PARSE_H

#include "scene/scene.h"

/* The line comes without its newline. */
bool parse_line(struct scanout_scene *scene, const char *line, struct scanout_error *error);
/* Call at the end of input. Fails if a group is still open, and discards that group. */
bool parse_finish(struct scanout_scene *scene, struct scanout_error *error);

/*
 * A `set` is expanded as it is parsed, before any variation exists. Replays the scene's `set`
 * statements with the variables in `own`, and adds to `own` each result that differs.
 */
bool parse_sets_again(const struct scanout_scene *scene, struct variables *own,
		      struct scanout_error *error);

/* With the option `live_sets`, brings each `set` up to date with the variables that it reads. */
bool parse_follow_sets(struct scanout_scene *scene, struct scanout_error *error);

#endif
