/* SPDX-License-Identifier: MIT */
/* Classifies files by their names. Only the content decides how a file is decoded. */
#ifndef BASE_ENDINGS_H
#define BASE_ENDINGS_H

#include <stdbool.h>

bool is_named_as_picture(const char *path);
/* A document or a video: it cannot be shown, but the user probably expects it to be. */
bool is_named_as_media(const char *path);

#endif
