/* SPDX-License-Identifier: MIT */
/* The lines that the command writes: messages on standard error, and names on standard output. */
#ifndef CLI_COMMON_REPORT_H
#define CLI_COMMON_REPORT_H

#include "base/error.h"

#define EXIT_USAGE 2

/* Print one sanitised line on standard error. Both return false, for `return report(...)`. */
bool report(const char *format, ...) PRINTF_LIKE(1, 2);
bool report_error(const struct scanout_error *error);

/* The `report` callback for struct scanout_scene_options. */
void report_for_scene(void *context, const struct scanout_error *error);

/*
 * Stops output from blocking, once a screen depends on the program. Lines that would block are
 * dropped, and a later line counts them.
 */
void report_without_waiting(void);
/* Prints the counts of dropped lines if there is room. Returns true if any is still pending. */
bool report_dropped(void);

/* Prints a name on standard output, sanitised only for a terminal. Fails on a closed pipe. */
bool print_name(const char *name);

/* Sets a SCANOUT_ERROR_INVALID error without reporting it, and evaluates to false. */
#define refuse(error, ...) fail(error, SCANOUT_ERROR_INVALID, __VA_ARGS__)

/* Casts away const, for a context pointer that is only read. */
static inline void *as_writable(const void *pointer)
{
	return (void *)(uintptr_t)pointer; /* NOLINT(performance-no-int-to-ptr) */
}

#endif
