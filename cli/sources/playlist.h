/* SPDX-License-Identifier: MIT */
/* The files that `show` was given and those in its folders and list, as they come and go. */
#ifndef CLI_SOURCES_PLAYLIST_H
#define CLI_SOURCES_PLAYLIST_H

#include "cli/sources/order.h"

struct playlist {
	struct tree tree;
	const struct options *options;
	struct node *root;

	/* What the last walk of the tree found. */
	struct order order;
	size_t sure_count;	/* of the first entries, before which no more can turn up */
	uint64_t lateness;	/* the watcher's, at that time */
	bool is_complete;	/* Everything has answered, or is late. */
	bool has_all_arguments; /* So have the arguments, at least. */
	bool has_stalled;
	int64_t rests_until;
};

/* Set the tree's watcher, workers and `complain` first. Finish it even after a failure. */
bool playlist_start(struct playlist *playlist, const struct options *options,
		    struct scanout_error *error);
void playlist_finish(struct playlist *playlist);

/*
 * Walks the tree if it has changed, which ends every pointer to a node that is not held. The result
 * is the time at which to call it again.
 */
int64_t playlist_tend(struct playlist *playlist);

/* What to call it. */
const char *entry_name(const struct node *entry);

/* A probe of the entry, yet to be started. With `replaces`, a version of its file is on screen. */
struct probe *playlist_probe(const struct playlist *playlist, const struct node *entry,
			     bool replaces, struct scanout_error *error);
void entry_note_success(struct node *entry);
/* The result is whether that is worth a line of log. */
bool entry_note_failure(struct node *entry, const struct scanout_error *error);

/* Whether a file that was named has never loaded, and has failed. */
bool playlist_has_failed(const struct playlist *playlist);
/* Fails if an entry is the file of -o. It waits for each file. */
bool playlist_spares_output(const struct playlist *playlist, struct scanout_error *error);
/* Says that there is nothing to show. It gives false, as report() does. */
bool playlist_report_empty(const struct playlist *playlist, bool will_wait);

#endif
