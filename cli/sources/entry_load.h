/* SPDX-License-Identifier: MIT */
/* One entry on its way to the screen: it is probed, and then loaded as a variation of the scene. */
#ifndef CLI_SOURCES_ENTRY_LOAD_H
#define CLI_SOURCES_ENTRY_LOAD_H

#include "cli/sources/playlist.h"

/* Holds a reference to its entry. A zeroed one is empty. */
struct entry_load {
	struct spot spot;
	struct scanout_slide *slide;
	/* The versions of the file and the scene that the slide was made from. */
	uint64_t version, pattern_revision;
	int width, height;
	int64_t began;
	bool is_ready;
};

/* State shared by all of a show's loads. */
struct entry_loader {
	struct runner *runner;
	struct playlist *playlist;
	int64_t timeout;    /* learnt from how long recent probes took */
	size_t stall_count; /* since a file last answered in time */
};

void entry_load_start(struct entry_load *load, struct spot spot);
void entry_load_clear(struct entry_load *load);

/* Whether the slide shows the current versions of the file and the scene. */
bool entry_load_is_fresh(const struct entry_load *load, const struct runner *runner);

/*
 * Takes the next step if possible, and returns when to call again. A failure makes the entry
 * unusable. `replaces` means that a version of the file is on screen. With `is_awaited`, a change
 * to the file does not restart the load, or a file that keeps changing would never be ready.
 */
int64_t entry_load_advance(struct entry_load *load, struct entry_loader *loader, bool replaces,
			   bool is_awaited);
void entry_load_fail(struct entry_load *load, struct entry_loader *loader,
		     const struct scanout_error *error);

#endif
