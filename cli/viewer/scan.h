/* SPDX-License-Identifier: MIT */
/* Finds the files that `show` was given and those in its folders. It may run on any thread. */
#ifndef CLI_VIEWER_SCAN_H
#define CLI_VIEWER_SCAN_H

#include "cli/common/contents.h"
#include "cli/common/options.h"
#include "cli/viewer/place.h"

/* One scan at a time uses it. A thread may outlive the show, so it lasts until the program ends. */
struct sources {
	char *const *paths;
	size_t count;
	const struct slideshow *slideshow;
	uint64_t seed;

	struct contents *pipes; /* one for each path; the first scan reads them */
	struct contents scene;	/* the text of --scene */
	struct contents list;	/* the last text of --list that could be read */
	bool list_is_pipe, has_been_scanned;
};

struct entry {
	struct place place;		 /* first, so that an entry sorts as its place */
	const struct contents *contents; /* if it came through a pipe */
	bool is_named;			 /* and not found in a folder */
	bool is_counted; /* Its name does not say that it is something other than a picture. */
	uint64_t hash;
	struct note *note; /* the playlist's */
};

/* They are in the order of their places. */
struct entries {
	struct entry *list;
	size_t count, capacity;
};

struct scan {
	struct sources *sources;
	int inotify;
	int64_t deadline; /* After this it looks in no more inner folders, if it has a picture. */

	struct entries found;
	bool is_whole, has_folders, has_inner_folders, has_picture, is_cut_short;
	struct scanout_error warning; /* An inner folder could not be read. */
	/*
	 * If the scan is whole all the same, this is about a folder or a list that it did without.
	 */
	struct scanout_error error;
};

/* It refuses a path that is missing. */
bool sources_init(struct sources *sources, char *const *paths, size_t count,
		  const struct slideshow *slideshow, struct scanout_error *error);

void scan_run(struct scan *scan);

void entries_finish(struct entries *entries);

#endif
