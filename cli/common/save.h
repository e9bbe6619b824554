/* SPDX-License-Identifier: MIT */
/* Writes a picture to a file, or for "-" as a PNG to standard output. */
#ifndef CLI_COMMON_SAVE_H
#define CLI_COMMON_SAVE_H

#include <scanout/image.h>

/* Refuses, before any work is done, a name that could not be saved to. */
bool save_check(const char *path, struct scanout_error *error);
bool save_picture(const struct scanout_canvas *picture, const char *path,
		  struct scanout_error *error);

/* Returns the path to stat() for an output: /dev/stdout for "-", and NULL for NULL. */
const char *save_path(const char *path);

#endif
