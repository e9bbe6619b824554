/* SPDX-License-Identifier: MIT */
/* One entry on its way to the screen: it is probed, and then loaded as a variation of the scene. */
#ifndef CLI_SOURCES_PICK_H
#define CLI_SOURCES_PICK_H

#include "cli/sources/playlist.h"

/* All zero is none. It holds its entry. */
struct pick {
	struct spot spot;
	struct scanout_slide *slide;
	uint64_t version,
		pattern_revision; /* of the file and the scene that the slide was made from */
	int width, height;
	int64_t began;
	bool is_ready;
};

/* What all of a show's picks share. */
struct picker {
	struct runner *runner;
	struct playlist *playlist;
	int64_t patience;   /* for a file that does not answer */
	size_t stall_count; /* since a file last answered in time */
};

void pick_start(struct pick *pick, struct spot spot);
void pick_clear(struct pick *pick);

/* Whether its slide shows the file and the scene as they are now. */
bool pick_is_fresh(const struct pick *pick, const struct runner *runner);

/*
 * Takes the next step if one is possible, and gives the time at which to call it again. After a
 * failure, the entry is no longer usable. With `replaces`, a version of its file is on screen. One
 * that `is_awaited` is not begun again if its file changes, or one that keeps changing would never
 * be ready.
 */
int64_t pick_advance(struct pick *pick, struct picker *picker, bool replaces, bool is_awaited);
void pick_fail(struct pick *pick, struct picker *picker, const struct scanout_error *error);

#endif
