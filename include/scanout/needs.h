/* SPDX-License-Identifier: MIT */
/* The files that a scene needs, for a program that packs it to be shown elsewhere. */
#ifndef SCANOUT_NEEDS_H
#define SCANOUT_NEEDS_H

#include <scanout/scene.h>

/*
 * Calls `take` with the path of each picture and font file that the scene's statements name, hidden
 * or not, on a screen of any size. A name that `animate` or `clock` varies gives every file that
 * fits it. A name with a variable that has no value gives its folder, which ends in '/'. A path may
 * come twice, and a plain one need not exist.
 */
SCANOUT_API bool scanout_scene_list_needs(const struct scanout_scene *scene,
					  void (*take)(void *context, const char *path),
					  void *context, struct scanout_error *error);

#endif
