// SPDX-License-Identifier: MIT
#include "base/stamp.h"

#include <sys/stat.h>

#include "base/error.h"

bool is_same_file(const char *a, const char *b)
{
	struct stat first, second;

	return !stat(b, &second) && S_ISREG(second.st_mode) && !stat(a, &first) &&
	       first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

bool check_is_not_output(const char *path, const char *output, struct scanout_error *error)
{
	return !output || !is_same_file(path, output) ||
	       fail(error, SCANOUT_ERROR_INVALID,
		    "%.400s: it is an input, and would be lost; save to another file", output);
}
