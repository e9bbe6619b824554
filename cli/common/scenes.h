/* SPDX-License-Identifier: MIT */
/* The pieces that the verbs make their scenes from. All of it may run on a loading thread. */
#ifndef CLI_COMMON_SCENES_H
#define CLI_COMMON_SCENES_H

#include "cli/common/options.h"

/* The options, with what the look says about colour profiles and the file of -o. */
struct scanout_scene_options look_options(const struct look *look,
					  const struct scanout_scene_options *options);

/* Sets the variables of a picture's scene. */
bool look_apply(const struct look *look, struct scanout_scene *scene, struct scanout_error *error);

/* A scene or a picture, told apart by content. */
struct scanout_scene *look_open(const struct look *look, const char *path,
				const struct scanout_scene_options *options, bool *is_picture,
				struct scanout_error *error);

/* Adds statements. */
bool scene_append(struct scanout_scene *scene, const char *text, struct scanout_error *error);

/* For `return scene_if(scene && ..., scene)`: it destroys the scene unless all went well. */
struct scanout_scene *scene_if(bool is_complete, struct scanout_scene *scene);

typedef struct scanout_scene *scene_maker(void *context, const char *path,
					  const struct scanout_scene_options *options,
					  struct scanout_error *error);

/* The maker may only read the context, which has to last until the program ends. */
struct scanout_slide_options loading_by(scene_maker *make, const void *context);

/* The same for a scene or a picture with this look. */
struct scanout_slide_options loading_with(const struct look *look);

/* The command keeps the workings of its own scenes in scanout.* */
bool is_own_variable(const char *name);
bool refuse_own_variable(struct scanout_error *error);

#endif
