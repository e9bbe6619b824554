/* SPDX-License-Identifier: MIT */
/* A queue of errors and warnings that have yet to be reported. */
#ifndef BASE_ERRORS_H
#define BASE_ERRORS_H

#include <scanout/base.h>

/* A zeroed queue is empty. */
struct errors {
	struct queued_error *first;
	size_t count;
};

/* Drops the error if 256 are queued already, or if out of memory. */
void errors_add(struct errors *errors, const struct scanout_error *error);
/* Dequeues the oldest error. Returns false if there is none. */
bool errors_take(struct errors *errors, struct scanout_error *error);
void errors_clear(struct errors *errors);

#endif
