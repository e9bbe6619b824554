// SPDX-License-Identifier: MIT
/*
 * For LD_PRELOAD: opening NAME waits for as long as NAME.stall is there, as on a server that is
 * down. With NAME.dead, a look at its status waits too.
 */
#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>
#include <unistd.h>

#define EXPORTED __attribute__((visibility("default")))

EXPORTED int open64(const char *path, int flags, unsigned mode);
EXPORTED void *opendir(const char *path);
EXPORTED int stat64(const char *path, void *status);

static void wait_while(const char *path, const char *ending)
{
	char marker[PATH_MAX];

	snprintf(marker, sizeof(marker), "%s.%s", path, ending);
	while (!access(marker, F_OK))
		usleep(50000);
}

int stat64(const char *path, void *status)
{
	int (*next)(const char *, void *);

	wait_while(path, "dead");
	*(void **)&next = dlsym(RTLD_NEXT, "stat64");
	return next(path, status);
}

void *opendir(const char *path)
{
	void *(*next)(const char *);

	wait_while(path, "stall");
	wait_while(path, "dead");
	*(void **)&next = dlsym(RTLD_NEXT, "opendir");
	return next(path);
}

int open64(const char *path, int flags, unsigned mode)
{
	int (*next)(const char *, int, unsigned);

	wait_while(path, "stall");
	wait_while(path, "dead");
	*(void **)&next = dlsym(RTLD_NEXT, "open64");
	return next(path, flags, mode);
}
