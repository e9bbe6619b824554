// SPDX-License-Identifier: MIT
#include "scene/source.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

#include "base/error.h"
#include "base/stamp.h"
#include "base/trigger.h"

/* The slowest kernels tick every 10 ms, so a time further ahead comes from another clock. */
#define LONGEST_WAIT (20 * MILLISECOND)
/* FAT has the coarsest times. */
#define COARSEST_SECONDS 2

/* The age is in nanoseconds, by the clock that file systems use. Long ones are cut to a minute. */
static int64_t age_of(const struct stamp *stamp)
{
	struct timespec now;

	clock_gettime(CLOCK_REALTIME_COARSE, &now);
	return (CLAMP(stamp->seconds, now.tv_sec - 60, now.tv_sec + 60) - now.tv_sec) * -1000 *
		       MILLISECOND +
	       now.tv_nsec - stamp->nanoseconds;
}

static struct stamp stamp_of(const struct stat *status)
{
	struct stamp stamp = { (int64_t)status->st_dev, (int64_t)status->st_ino, status->st_size,
			       status->st_ctim.tv_sec,	status->st_ctim.tv_nsec, 0 };

	/* A file system that keeps whole seconds has a tick that is too long to wait for. */
	if (!stamp.nanoseconds && age_of(&stamp) / 1000 / MILLISECOND < COARSEST_SECONDS)
		stamp.doubt = -1;
	return stamp;
}

static void wait_for_next_tick(const struct stamp *stamp)
{
	int64_t age;

	while ((age = age_of(stamp)) <= 0 && age > -LONGEST_WAIT)
		nanosleep(&(struct timespec){ .tv_nsec = MILLISECOND }, NULL);
}

bool source_locate(struct source *source, const struct scanout_scene *scene, const char *name,
		   struct scanout_error *error)
{
	const char *scene_path = scene->name && *name != '/' ? scene->name : "";
	int folder = (int)(basename(scene_path) - scene_path);
	struct stat status;

	source->attachment = scene_attachment(scene, name);
	if (snprintf(source->path, sizeof(source->path), "%.*s%s", source->attachment ? 0 : folder,
		     scene_path, name) >= (int)sizeof(source->path) &&
	    !source->attachment)
		return fail_errno(error, ENAMETOOLONG, "%.80s...", name);
	if (source->attachment) {
		/* No file has a negative size, so this cannot be a file's stamp. */
		source->stamp = (struct stamp){ .inode = (intptr_t)source->attachment, .size = -1 };
		return true;
	}
	if (stat(source->path, &status))
		return fail_errno(error, errno, "%s: cannot open it", source->path);
	/* Opening a pipe could hold up the screen for ever. */
	if (!S_ISREG(status.st_mode))
		return fail(error, SCANOUT_ERROR_INVALID, "%.400s: not a file, but a %s",
			    source->path, S_ISDIR(status.st_mode) ? "folder" : "pipe or a device");
	if (!check_is_not_output(source->path, scene->options.output, error))
		return false;
	source->stamp = stamp_of(&status);
	wait_for_next_tick(&source->stamp);
	return true;
}

void source_confirm(struct source *source)
{
	static atomic_uint serial;

	if (!source->attachment && !stamp_is_current(&source->stamp, source->path))
		source->stamp.doubt = (int64_t)serial++ + 1;
}

bool stamp_is_current(const struct stamp *stamp, const char *path)
{
	struct stat status;
	struct stamp now;

	if (stat(path, &status))
		return false;
	now = stamp_of(&status);
	return !memcmp(&now, stamp, sizeof(now));
}
