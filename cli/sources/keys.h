/* SPDX-License-Identifier: MIT */
/* The source that steers a viewer by keys and taps, and keeps its status line and help up to date.
 */
#ifndef CLI_SOURCES_KEYS_H
#define CLI_SOURCES_KEYS_H

#include "cli/sources/viewer.h"

struct keys {
	struct source source;
	struct viewer *viewer;
	int number; /* typed before a key */
	bool shows_status, shows_help;
	/* What the status line was last made for. */
	const struct scanout_slide *slide;
	bool was_paused;
};

void keys_add(struct runner *runner, struct keys *keys, struct viewer *viewer);

#endif
