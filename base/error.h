/* SPDX-License-Identifier: MIT */
/* Fills in the caller's error, which may be NULL. The fail*() macros evaluate to false. */
#ifndef BASE_ERROR_H
#define BASE_ERROR_H

#include <stdlib.h>

#include <scanout/base.h>

#include "base/util.h"

/* Control characters and broken UTF-8 become '?', so a file name cannot drive a terminal. */
void error_set(struct scanout_error *error, enum scanout_error_code code, const char *format, ...)
	PRINTF_LIKE(3, 4);

/* Appends ": " and the text of `errno_value`. */
void error_set_errno(struct scanout_error *error, int errno_value, const char *format, ...)
	PRINTF_LIKE(3, 4);

/* Puts FILE:LINE before the message, and notes both as data. A line of 0 is left out. */
void error_locate(struct scanout_error *error, const char *file, uint64_t line);

/* Appends a remark, as far as there is room. Here `error` must not be NULL. */
void error_append(struct scanout_error *error, const char *remark);

/* Prepends the formatted text and ": " to the message. */
void error_prefix(struct scanout_error *error, const char *format, ...) PRINTF_LIKE(2, 3);

static inline void error_copy(struct scanout_error *error, const struct scanout_error *cause)
{
	if (error)
		*error = *cause;
}

/* Inline, so that the compiler and the analyser see that fail() is always false. */
static inline bool failed(void)
{
	return false;
}

#define fail(...)		(error_set(__VA_ARGS__), failed())
#define fail_errno(...)		(error_set_errno(__VA_ARGS__), failed())
#define fail_at(...)		(error_prefix(__VA_ARGS__), failed())
#define fail_in(error, file)	(error_locate(error, file, 0), failed())
#define fail_with(error, cause) (error_copy(error, cause), failed())
#define fail_memory(error)	fail(error, SCANOUT_ERROR_MEMORY, "out of memory")
#define fail_left_out(error, what, part)       \
	fail(error, SCANOUT_ERROR_UNSUPPORTED, \
	     what " was left out of this build; rebuild with WITH_" part "=1")

/* Returns zeroed memory, or NULL with the error set. */
static inline void *allocate(size_t size, struct scanout_error *error)
{
	void *memory = calloc(1, size);

	if (!memory)
		fail_memory(error);
	return memory;
}

#endif
