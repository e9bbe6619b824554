/* SPDX-License-Identifier: MIT */
/* File path helpers. */
#ifndef BASE_PATH_H
#define BASE_PATH_H

#include <string.h>

/*
 * Returns what follows the last slash, inside `path` itself: it is empty for "a/". musl has only
 * POSIX's basename(), which writes to its argument.
 */
static inline const char *base_name(const char *path)
{
	const char *slash = strrchr(path, '/');

	return slash ? slash + 1 : path;
}

#endif
