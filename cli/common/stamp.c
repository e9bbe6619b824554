// SPDX-License-Identifier: MIT
#include "cli/common/stamp.h"

#include <stdbool.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

/* FAT has the coarsest times. */
#define COARSEST_SECONDS 2

uint64_t hash_mix(uint64_t hash, uint64_t value)
{
	hash = (hash ^ value) * 0x9e3779b97f4a7c15;
	return hash ^ hash >> 29;
}

static bool is_in_this_tick(struct timespec time)
{
	struct timespec now;

	clock_gettime(CLOCK_REALTIME_COARSE, &now);
	return time.tv_sec == now.tv_sec && time.tv_nsec >= now.tv_nsec;
}

uint64_t file_stamp(const char *path)
{
	struct stat status;
	uint64_t hash;

	/* A second write in the same tick of the kernel's clock would leave the time as it is. */
	for (int tries = 0;; tries++) {
		if (stat(path, &status))
			return 0;
		if (tries == 4 || !is_in_this_tick(status.st_ctim))
			break;
		usleep(3000);
	}
	hash = hash_mix(hash_mix(hash_mix(0, status.st_dev), status.st_ino),
			(uint64_t)status.st_size);
	/*
	 * A file system that keeps only seconds has too long a tick, so the file is read once more.
	 */
	hash = hash_mix(hash, !status.st_ctim.tv_nsec &&
				      llabs((long long)time(NULL) - status.st_ctim.tv_sec) <=
					      COARSEST_SECONDS);
	hash = hash_mix(hash, (uint64_t)status.st_ctim.tv_sec);
	return hash_mix(hash, (uint64_t)status.st_ctim.tv_nsec) | 1;
}
