/* SPDX-License-Identifier: MIT */
/* Some lines are surely not what their writer meant, and these functions say why. */
#ifndef SCENE_DOUBTS_H
#define SCENE_DOUBTS_H

#include "base/util.h"
#include "scene/scene.h"

/* This warns, with the file and the line that is being read. */
void doubts_tell(struct scanout_scene *scene, const char *format, ...) PRINTF_LIKE(2, 3);

/* This looks over a sound line, which is also in the scene's template. */
void doubts_look_over(struct scanout_scene *scene, const char *line);

/* If a line has failed for a character that looks like another, this makes the error say so. */
void doubts_explain(const char *line, struct scanout_error *error);

#endif
