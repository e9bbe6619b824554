/* SPDX-License-Identifier: MIT */
/* A picture to a file, or for "-" as a PNG to standard output. A failure has been reported. */
#ifndef CLI_COMMON_SAVE_H
#define CLI_COMMON_SAVE_H

#include <scanout/scanout.h>

/* Refuses what is bound to go wrong, before any work is done. */
bool save_check(const char *path);
bool save_picture(const struct scanout_canvas *picture, const char *path);

/* The path by which to look at the file, which for "-" is standard output's. It passes NULL on. */
const char *save_path(const char *path);

#endif
