/* SPDX-License-Identifier: MIT */
#ifndef CLI_REPORT_H
#define CLI_REPORT_H

#include <scanout/base.h>

#define EXIT_USAGE 2

#define ARRAY_SIZE(array) (sizeof(array) / sizeof((array)[0]))

/*
 * One line on standard error, with nothing in it that could drive a terminal. Both give false,
 * for `return report(...)`.
 */
bool report(const char *format, ...) __attribute__((format(printf, 1, 2)));
bool report_error(const struct scanout_error *error);

#endif
