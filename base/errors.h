/* SPDX-License-Identifier: MIT */
/* A queue of errors and warnings that wait to be told. */
#ifndef BASE_ERRORS_H
#define BASE_ERRORS_H

#include <scanout/base.h>

/* All zero is an empty one. */
struct errors {
	struct queued_error *first;
	size_t count;
};

/* One past the limit of 256, or that finds no memory, is dropped. */
void errors_add(struct errors *errors, const struct scanout_error *error);
/* Gives the oldest, or false if there is none. */
bool errors_take(struct errors *errors, struct scanout_error *error);
void errors_clear(struct errors *errors);

#endif
