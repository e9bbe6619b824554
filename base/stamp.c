// SPDX-License-Identifier: MIT
/* Takes file stamps with stat(), allowing for coarse timestamps and unfinished copies. */
#include "base/stamp.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/error.h"

/* The slowest kernels tick every 10 ms, so a time further ahead comes from another clock. */
#define LONGEST_TICK (20 * MILLISECOND)
/* FAT has the coarsest times. */
#define COARSEST_TICK (2 * SECOND)
/* How long a copy may stall: without, and with, a known writer. */
#define SHORT_PAUSE (3 * SECOND)
#define LONG_PAUSE  (60 * SECOND)

/* Returns the file's age by the clock that file systems use, clamped to an hour either way. */
static int64_t age_of(const struct stamp *stamp)
{
	struct timespec now;

	clock_gettime(CLOCK_REALTIME_COARSE, &now);
	return (now.tv_sec - CLAMP(stamp->seconds, now.tv_sec - 3600, now.tv_sec + 3600)) * SECOND +
	       now.tv_nsec - stamp->nanoseconds;
}

static mode_t stat_stamp(struct stamp *stamp, const char *path)
{
	struct stat status;

	*stamp = (struct stamp){ 0 };
	if (stat(path, &status))
		return 0;
	*stamp = (struct stamp){ (int64_t)status.st_dev, (int64_t)status.st_ino, status.st_size,
				 status.st_ctim.tv_sec,	 status.st_ctim.tv_nsec, 0 };
	/* A file system that keeps whole seconds has a tick that is too long to wait for. */
	if (!stamp->nanoseconds && age_of(stamp) < COARSEST_TICK)
		stamp->uncertainty = -1;
	return status.st_mode & S_IFMT;
}

mode_t stamp_take(struct stamp *stamp, const char *path)
{
	mode_t type = stat_stamp(stamp, path);
	int64_t age;

	while (type == S_IFREG && (age = age_of(stamp)) <= 0 && age > -LONGEST_TICK)
		nanosleep(&(struct timespec){ .tv_nsec = MILLISECOND }, NULL);
	return type;
}

void stamp_confirm(struct stamp *stamp, const char *path)
{
	static atomic_uint serial;
	struct stamp now;

	stat_stamp(&now, path);
	if (!stamp_equal(stamp, &now))
		stamp->uncertainty = (int64_t)serial++ + 1;
}

static bool looks_unfinished(int fd, off_t size)
{
	static const char zeros[16];
	char tail[sizeof(zeros)];
	off_t hole = lseek(fd, 0, SEEK_HOLE);

	return (hole >= 0 && hole < size) ||
	       (pread(fd, tail, sizeof(tail), size - (off_t)sizeof(tail)) == sizeof(tail) &&
		!memcmp(tail, zeros, sizeof(tail)));
}

/*
 * Only a file with no writer gets a read lease. A writer that opens it meanwhile raises SIGURG,
 * which is ignored by default.
 */
static bool has_writer(int fd)
{
	if (fcntl(fd, F_SETSIG, SIGURG) || fcntl(fd, F_SETLEASE, F_RDLCK))
		return errno == EAGAIN;
	fcntl(fd, F_SETLEASE, F_UNLCK);
	return false;
}

/* A server's clock may be ahead of ours, so a time in the near future is recent too. */
bool stamp_is_unsettled(const struct stamp *stamp, const char *path, bool is_wary)
{
	int64_t age = MAX(age_of(stamp), -age_of(stamp));
	int fd = age < LONG_PAUSE ? open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY | O_NONBLOCK) : -1;
	bool is_unsettled = fd >= 0 && looks_unfinished(fd, (off_t)stamp->size) &&
			    ((is_wary && age < SHORT_PAUSE) || has_writer(fd));

	if (fd >= 0)
		close(fd);
	return is_unsettled;
}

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
