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
	bool has_folders, has_inner_folders;
	bool is_cut_short; /* The last scan has left some inner folders for the next. */
	struct scanout_error last_warning;
	/* Paths that start with one of these are passed over, since a load from there is late. */
	struct prefix {
		const char *path; /* NULL for none */
		size_t length;
	} stalled[MAX_LATE_LOADS];
};

/* A scan, and a look at each file that has a note. These are the steps of a poller. */
struct survey;
struct survey *survey_begin(const struct playlist *playlist, int inotify, int64_t deadline);
void survey_run(void *context);
void survey_destroy(void *context);
/* It ends every pointer to an entry. It gives what went wrong, or NULL. */
const struct scanout_error *playlist_take_survey(struct playlist *playlist, struct survey *survey);

void playlist_finish(struct playlist *playlist);

/* This counts the entries that come before the place, in natural order. */
size_t playlist_count_before(const struct playlist *playlist, const struct place *place);
/* It finds even a bad one, and gives NULL if there is none at that place. */
struct entry *playlist_find(const struct playlist *playlist, const struct place *place);
/* Moves the place to where its file is now, as when a line was added above it in the list. */
void playlist_follow(const struct playlist *playlist, struct place *place);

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
