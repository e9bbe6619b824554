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

#ifdef __GLIBC__
#define LARGE(name) name "64"
#else
#define LARGE(name) name
#endif

EXPORTED int slow_open(const char *path, int flags, unsigned mode) __asm__(LARGE("open"));
EXPORTED void *opendir(const char *path);
EXPORTED int slow_stat(const char *path, void *status) __asm__(LARGE("stat"));

static void wait_while(const char *path, const char *ending)
{
	char marker[PATH_MAX];

	snprintf(marker, sizeof(marker), "%s.%s", path, ending);
	while (!access(marker, F_OK))
		usleep(50000);
}

int slow_stat(const char *path, void *status)
{
	int (*next)(const char *, void *);

	wait_while(path, "dead");
	*(void **)&next = dlsym(RTLD_NEXT, LARGE("stat"));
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

int slow_open(const char *path, int flags, unsigned mode)
{
	int (*next)(const char *, int, unsigned);

	wait_while(path, "stall");
	wait_while(path, "dead");
	*(void **)&next = dlsym(RTLD_NEXT, LARGE("open"));
	return next(path, flags, mode);
}
