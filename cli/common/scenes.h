/* SPDX-License-Identifier: MIT */
/* Helpers for making the verbs' scenes. All of them may run on a loader thread. */
#ifndef CLI_COMMON_SCENES_H
#define CLI_COMMON_SCENES_H

#include "cli/common/options.h"

/* Returns a copy of the options with --profile and the file of -o filled in. */
struct scanout_scene_options look_options(const struct look *look,
					  const struct scanout_scene_options *options);

/* Sets the variables of a picture's scene. */
bool look_apply(const struct look *look, struct scanout_scene *scene, struct scanout_error *error);

/* Opens a scene or a picture, told apart by content. */
struct scanout_scene *look_open(const struct look *look, const char *path,
				const struct scanout_scene_options *options, bool *is_picture,
				struct scanout_error *error);

/* Parses the text as further statements of the scene. */
bool scene_append(struct scanout_scene *scene, const char *text, struct scanout_error *error);

/* Returns the scene if it is complete. Otherwise destroys it and returns NULL. */
struct scanout_scene *scene_if(bool is_complete, struct scanout_scene *scene);

typedef struct scanout_scene *scene_maker(void *context, const char *path,
					  const struct scanout_scene_options *options,
					  struct scanout_error *error);

/* Returns slide options that call `make`. The context is read-only, and must last until exit. */
struct scanout_slide_options loading_by(scene_maker *make, const void *context);

/* Returns slide options that load a scene or a picture with this look. */
struct scanout_slide_options loading_with(const struct look *look);

/* Names that start with "scanout." are reserved for the command's own scenes. */
bool is_own_variable(const char *name);
bool refuse_own_variable(struct scanout_error *error);

#endif
