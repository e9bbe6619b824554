/* SPDX-License-Identifier: MIT */
/* The parser checks each line, and changes the scene as the line says. It opens no file. */
#ifndef SCENE_PARSE_H
#define SCENE_PARSE_H

#include "scene/scene.h"

/* The line comes without its newline. */
bool parse_line(struct scanout_scene *scene, const char *line, struct scanout_error *error);

#endif
