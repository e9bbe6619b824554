// SPDX-License-Identifier: MIT
#include "cli/viewer/visits.h"

#include <search.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

struct visit {
	uint64_t device, inode;
};

static int compare_visits(const void *a, const void *b)
{
	return memcmp(a, b, sizeof(struct visit));
}

bool visits_add(struct visits *visits, int folder)
{
	struct visit *visit = malloc(sizeof(*visit)), **node = NULL;
	struct stat status;

	if (visit && !fstat(folder, &status)) {
		*visit = (struct visit){ status.st_dev, status.st_ino };
		node = tsearch(visit, &visits->tree, compare_visits);
	}
	if (node && *node == visit)
		return true;
	free(visit);
	return false;
}

void visits_finish(struct visits *visits)
{
	tdestroy(visits->tree, free);
}
