/* SPDX-License-Identifier: MIT */
#ifndef CLI_COMMON_REPORT_H
#define CLI_COMMON_REPORT_H

#include <scanout/base.h>

#define EXIT_USAGE 2

#define ARRAY_SIZE(array) (sizeof(array) / sizeof((array)[0]))

/*
 * One line on standard error, with nothing in it that could drive a terminal. Both give false,
 * for `return report(...)`.
 */
bool report(const char *format, ...) __attribute__((format(printf, 1, 2)));
bool report_error(const struct scanout_error *error);

/* This suits the `warn` of the library's options. */
void report_warning(void *context, const char *message);

/* Reports it unless it equals `last`, which it then becomes. */
void report_once(struct scanout_error *last, const struct scanout_error *error);

/* Turns control characters into question marks. */
void make_plain(char *text);

/*
 * This prints a line that is exact for a program, and harmless on a terminal. It never waits for
 * the reader, and fails with a report if that has gone.
 */
bool print_name(const char *name);

/* Fills in an error for the caller to report, or not. It gives false too. */
bool refuse(struct scanout_error *error, const char *format, ...)
	__attribute__((format(printf, 2, 3)));

/* This is for a struct that has no const, though it only reads what it is given. */
static inline void *as_writable(const void *pointer)
{
	return (void *)(uintptr_t)pointer; /* NOLINT(performance-no-int-to-ptr) */
}

/* The memory is zeroed. */
void *allocate(size_t size, struct scanout_error *error);

#endif
