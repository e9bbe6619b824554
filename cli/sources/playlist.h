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
	size_t sure_count;	/* leading entries that no pending scan can precede */
	uint64_t lateness;	/* the watcher's, at that time */
	bool is_complete;	/* every path has responded or timed out */
	bool has_all_arguments; /* the same, for the arguments alone */
	bool has_stalled;
	int64_t next_walk_at;
};

/* Set the tree's watcher, workers and `report` first. Call playlist_finish() even on failure. */
bool playlist_start(struct playlist *playlist, const struct options *options,
		    struct scanout_error *error);
void playlist_finish(struct playlist *playlist);

/*
 * Walks the tree if it has changed, which invalidates pointers to nodes that are not held. Returns
 * when to call again.
 */
int64_t playlist_update(struct playlist *playlist);

/* Returns the entry's name for messages. */
const char *entry_name(const struct node *entry);

/* Creates a probe, not yet started. `replaces` means that a version of the file is on screen. */
struct probe *playlist_probe(const struct playlist *playlist, const struct node *entry,
			     bool replaces, struct scanout_error *error);
void entry_note_success(struct node *entry);
/* Returns whether the failure should be reported. */
bool entry_note_failure(struct node *entry, const struct scanout_error *error);

/* Whether a file that was named has never loaded, and has failed. */
bool playlist_has_failed(const struct playlist *playlist);
/* Fails if an entry is the file of -o. May block, since it stats the entries. */
bool playlist_spares_output(const struct playlist *playlist, struct scanout_error *error);
/* Reports that there is nothing to show. Returns false, as report() does. */
bool playlist_report_empty(const struct playlist *playlist, bool will_wait);

#endif
