/* SPDX-License-Identifier: MIT */
/* The paths that a folder or a list holds, in the order in which they are shown. */
#ifndef CLI_SOURCES_LISTING_H
#define CLI_SOURCES_LISTING_H

#include "base/watcher.h"
#include "cli/common/contents.h"

#define MAX_ENTRIES 1000000

/* Each item is a type letter and then a path. The letter is this, or one of the watcher's. */
#define NAME_OF_LINE 'l' /* a line of a list, which may name anything */

/* A zeroed listing is empty. */
struct listing {
	char **items;
	size_t count, capacity;
	bool has_unresolved; /* a relative line names no file yet */
};

/* Sorts in natural order: "img2" before "IMG10". */
bool listing_of_folder(struct listing *listing, const char *path, const struct scan_result *scan,
		       struct scanout_error *error);
/* May block on the file system. */
bool listing_of_list(struct listing *listing, const char *path, struct scanout_error *error);
bool listing_add(struct listing *listing, char letter, const char *start, const char *end,
		 struct scanout_error *error);
void listing_finish(struct listing *listing);

#endif
