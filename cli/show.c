// SPDX-License-Identifier: MIT
#include <malloc.h>

#include "cli/verbs.h"
#include "cli/viewer/viewer.h"

bool run_show(const struct options *options)
{
#ifdef __GLIBC__
	/* Left to tune itself, malloc keeps freed pictures, and a slideshow's memory creeps up. */
	mallopt(M_MMAP_THRESHOLD, 256 << 10);
	mallopt(M_ARENA_MAX, 1);
#endif
	return viewer_run(options);
}
