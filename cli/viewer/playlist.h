/* SPDX-License-Identifier: MIT */
/* The files that `show` was given, and those in its folders, in the order that they are shown. */
#ifndef CLI_VIEWER_PLAYLIST_H
#define CLI_VIEWER_PLAYLIST_H

#include "cli/options.h"
#include "cli/stream.h"
#include "cli/viewer/place.h"

struct entry {
	struct place place;	     /* first, so that an entry sorts as its place */
	const struct stream *stream; /* if it came through a pipe */
	bool named;		     /* asked for by name, not found in a folder */
	bool bad;		     /* and so passed over, until a scan finds its stamp changed */
	bool warned;
	uint64_t stamp;
};

struct entries {
	struct entry *list;
	size_t count, capacity;
};

struct playlist {
	const struct options *options;
	struct stream *pipes; /* one for each argument */
	struct stream list;   /* the text of --list */
	uint64_t seed;

	struct entries entries;
	int changes; /* polls readable when a folder has changed; -1 with no folders */
	bool has_folders;
	bool incomplete; /* something is missing or cannot be watched, so scan again soon */
};

/* Finish it whether this works or not. */
bool playlist_init(struct playlist *playlist, const struct options *options,
		   struct scanout_error *error);
void playlist_finish(struct playlist *playlist);

/* Reads the list and the folders again, which ends every pointer to an entry if it works. */
bool playlist_scan(struct playlist *playlist, struct scanout_error *error);
void playlist_drain_changes(const struct playlist *playlist);

/* Even a bad one; NULL if it has gone. */
struct entry *playlist_find(const struct playlist *playlist, const struct place *place);

/*
 * The nearest good entry after `from` (direction 1) or before it (-1), which may be `from` itself
 * once it has gone all the way round. No place is before the first.
 */
struct entry *playlist_step(const struct playlist *playlist, const struct place *from,
			    int direction, bool *wrapped);

#endif
