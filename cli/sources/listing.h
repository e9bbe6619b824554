/* SPDX-License-Identifier: MIT */
/* The paths that a folder or a list holds, in the order in which they are shown. */
#ifndef CLI_SOURCES_LISTING_H
#define CLI_SOURCES_LISTING_H

#include "base/watcher.h"
#include "cli/common/contents.h"

#define MAX_ENTRIES 1000000

/* Each path comes after one letter, which is one of the watcher's NAME_OF_ or this. */
#define NAME_OF_LINE 'l' /* A line of a list, which may name anything. */

/* All zero is an empty one. */
struct listing {
	char **items;
	size_t count, capacity;
	bool has_unresolved; /* A relative line has been found neither from here nor beside its
				list. */
};

/* In natural order: "img2" before "IMG10". */
bool listing_of_folder(struct listing *listing, const char *path, const struct sight *sight,
		       struct scanout_error *error);
/* It may wait for a file. */
bool listing_of_list(struct listing *listing, const char *path, struct scanout_error *error);
bool listing_add(struct listing *listing, char letter, const char *start, const char *end,
		 struct scanout_error *error);
void listing_finish(struct listing *listing);

#endif
