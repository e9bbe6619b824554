/* SPDX-License-Identifier: MIT */
/* Warnings and hints for lines that are almost certainly not what their author meant. */
#ifndef SCENE_LINT_H
#define SCENE_LINT_H

#include "base/util.h"
#include "scene/scene.h"

/* Reports a warning at the line that is being parsed. */
void lint_warn(struct scanout_scene *scene, const char *format, ...) PRINTF_LIKE(2, 3);

/* Checks a line that has parsed, and whose template is still in the scene. */
void lint_line(struct scanout_scene *scene, const char *line);

/* Adds a hint to the error if the failed line has a character that looks like another. */
void lint_explain(const char *line, struct scanout_error *error);

#endif
