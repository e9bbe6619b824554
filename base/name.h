/* SPDX-License-Identifier: MIT */
/* The names of variables. */
#ifndef BASE_NAME_H
#define BASE_NAME_H

#include <stdbool.h>
#include <stddef.h>

#define MAX_NAME 255
/* A touch's variable is named by this prefix and the name of its tap. */
#define TOUCH_PREFIX "touch."
/* Taps such as "+" and "*" map to one such name, so this variable holds the tap's exact name. */
#define TOUCHED_TAP "scanout.touch"

/* Returns the length of the longest prefix of `text` that is a valid name. */
size_t name_length(const char *text);

/* Appends `text`, with '_' for each invalid character. Returns false if it does not fit. */
bool name_append(char name[MAX_NAME + 1], const char *text);

#endif
