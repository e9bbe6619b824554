/* SPDX-License-Identifier: MIT */
/* What a file's name says that it is. Only the content decides how it is read. */
#ifndef BASE_ENDINGS_H
#define BASE_ENDINGS_H

#include <stdbool.h>

bool is_named_as_picture(const char *path);
/* A document or a video: not read, but somebody expects to see it on the screen. */
bool is_named_as_media(const char *path);

#endif
