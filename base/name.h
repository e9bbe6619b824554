/* SPDX-License-Identifier: MIT */
/* The names of variables. */
#ifndef BASE_NAME_H
#define BASE_NAME_H

#include <stdbool.h>
#include <stddef.h>

#define MAX_NAME 255
/* The variable of a touch is this and the name of its tap. */
#define TOUCH_PREFIX "touch."
/* Taps such as "+" and "*" share such a variable, so this one has the tap's name as it is. */
#define TOUCHED_TAP "scanout.touch"

/* How much of the start of `text` can be a name. */
size_t name_length(const char *text);

/* Adds any text to a name, with '_' for each character that a name cannot have. False is too long.
 */
bool name_append(char name[MAX_NAME + 1], const char *text);

#endif
