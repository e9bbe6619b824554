// SPDX-License-Identifier: MIT
/* For LD_PRELOAD: opening NAME waits for as long as NAME.stall is there, as on a server that is
 * down. */
#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>
#include <unistd.h>

__attribute__((visibility("default"))) int open64(const char *path, int flags, unsigned mode);

int open64(const char *path, int flags, unsigned mode)
{
	int (*next)(const char *, int, unsigned);
	char marker[PATH_MAX];

	snprintf(marker, sizeof(marker), "%s.stall", path);
	while (!access(marker, F_OK))
		usleep(10000);
	*(void **)&next = dlsym(RTLD_NEXT, "open64");
	return next(path, flags, mode);
}
