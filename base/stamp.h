/* SPDX-License-Identifier: MIT */
/* What tells one file from another, and one version of a file from the next. */
#ifndef BASE_STAMP_H
#define BASE_STAMP_H

#include <scanout/base.h>

/* Whether both paths lead to one regular file, by whatever names and links. */
bool is_same_file(const char *a, const char *b);

/* Fails if `path` leads to `output`, which may be NULL, since writing that would lose an input. */
bool check_is_not_output(const char *path, const char *output, struct scanout_error *error);

#endif
