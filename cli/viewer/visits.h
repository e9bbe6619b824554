/* SPDX-License-Identifier: MIT */
/* However many links lead to a folder, it is read once, so that a loop has an end. */
#ifndef CLI_VIEWER_VISITS_H
#define CLI_VIEWER_VISITS_H

#include <stdbool.h>

/* It starts as all zero. */
struct visits {
	void *tree;
};

/* The result is true if this is the first visit to the open folder. */
bool visits_add(struct visits *visits, int folder);
void visits_finish(struct visits *visits);

#endif
