/* SPDX-License-Identifier: MIT */
/* The parser checks each line, and changes the scene as the line says. It opens no file. */
#ifndef SCENE_PARSE_H
#define SCENE_PARSE_H

#include "scene/scene.h"

/* The line comes without its newline. */
bool parse_line(struct scanout_scene *scene, const char *line, struct scanout_error *error);
/* At the end of input, this fails for a group that is still open, and drops it. */
bool parse_finish(struct scanout_scene *scene, struct scanout_error *error);

/*
 * A `set` is filled in as it is read, before a variation has its own variables. This goes through
 * the scene's once more with those, and adds to `own` whatever then comes out differently.
 */
bool parse_sets_again(const struct scanout_scene *scene, struct variables *own,
		      struct scanout_error *error);

#endif
