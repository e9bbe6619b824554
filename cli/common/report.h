/* SPDX-License-Identifier: MIT */
/* The lines that the command writes: messages on standard error, and names on standard output. */
#ifndef CLI_COMMON_REPORT_H
#define CLI_COMMON_REPORT_H

#include "base/error.h"

#define EXIT_USAGE 2

/* One line on standard error, made plain. Both give false, for `return report(...)`. */
bool report(const char *format, ...) PRINTF_LIKE(1, 2);
bool report_error(const struct scanout_error *error);

/* For the `report` of a scene's options. */
void report_for_scene(void *context, const struct scanout_error *error);

/*
 * From now on a screen depends on the program, so no line waits for its reader. Those that find no
 * room are dropped, and counted in a later line.
 */
void report_without_waiting(void);
/* Writes that line if there is one and there is room. The result is whether one is still owed. */
bool report_dropped(void);

/* A line that is exact for a program, and harmless on a terminal. It fails if the reader has gone.
 */
bool print_name(const char *name);

/* Fills in an error about what was asked for, for the caller to report or not. It gives false too.
 */
#define refuse(error, ...) fail(error, SCANOUT_ERROR_INVALID, __VA_ARGS__)

/* For a struct that has no const, though it only reads what it is given. */
static inline void *as_writable(const void *pointer)
{
	return (void *)(uintptr_t)pointer; /* NOLINT(performance-no-int-to-ptr) */
}

#endif
