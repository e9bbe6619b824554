/* SPDX-License-Identifier: MIT */
/* The entries of the last scan, and what is known of those that have been tried. */
#ifndef CLI_VIEWER_PLAYLIST_H
#define CLI_VIEWER_PLAYLIST_H

#include "cli/viewer/scan.h"

enum verdict {
	VERDICT_UNTRIED, /* as the file is now */
	VERDICT_GOOD,
	VERDICT_BAD,	 /* by the file's own fault, so until it changes */
	VERDICT_UNLUCKY, /* by the machine's, so until the next scan */
};

struct note {
	struct note *next;
	struct place place;
	enum verdict verdict;
	uint64_t stamp;	       /* of the file that the verdict is about */
	uint64_t flawed_stamp; /* of the last that was shown with a warning */
	int64_t failing_since; /* NEVER once it has loaded */
	int holders;	       /* slides that show it, or are about to */
};

#define MAX_LATE_LOADS 8

/* All zero but for `sources` is an empty one. */
struct playlist {
	struct sources *sources;
	struct entries entries;
	struct note *notes;
	bool has_folders;
	/* Paths that start with one of these are passed over, since a load from there is late. */
	struct prefix {
		const char *path; /* NULL for none */
		size_t length;
	} stalled[MAX_LATE_LOADS];
};

/* A scan, and a look at each file that has a note. These are the steps of a poller. */
struct survey;
struct survey *survey_begin(const struct playlist *playlist, int inotify);
void survey_run(void *context);
void survey_destroy(void *context);
/* It ends every pointer to an entry. It gives what went wrong, or NULL. */
const struct scanout_error *playlist_take_survey(struct playlist *playlist, struct survey *survey);

void playlist_finish(struct playlist *playlist);

/* It finds even a bad one, and gives NULL if there is none at that place. */
struct entry *playlist_find(const struct playlist *playlist, const struct place *place);
/* Moves the place to where its file is now, as when a line was added above it in the list. */
void playlist_follow(const struct playlist *playlist, struct place *place);

/*
 * The nearest usable entry after `from` (direction 1) or before it (-1), which may be `from` itself
 * once it has gone all the way round. No place is before the first.
 */
struct entry *playlist_step(const struct playlist *playlist, const struct place *from,
			    int direction, bool *wrapped);

/* Whether it is worth loading now. The entry may be NULL. */
bool playlist_can_use(const struct playlist *playlist, const struct entry *entry);

/* It makes one if need be, and gives NULL for lack of memory. */
struct note *playlist_note(struct playlist *playlist, struct entry *entry);

/* Notes that it did not load, and reports that if it is news. Tells whether the run has failed. */
bool playlist_note_failure(struct playlist *playlist, struct entry *entry, uint64_t stamp,
			   const struct scanout_error *error);

/* Says that there is nothing to show. It gives false, as report() does. */
bool playlist_report_empty(const struct playlist *playlist, bool will_wait);

#endif
