/* SPDX-License-Identifier: MIT */
/* The source that controls a viewer by keys and taps, and updates its status line and help. */
#ifndef CLI_SOURCES_KEYS_H
#define CLI_SOURCES_KEYS_H

#include "cli/sources/viewer.h"

struct keys {
	struct source source;
	struct viewer *viewer;
	int number; /* typed before a key */
	bool shows_status, shows_help;
	/* The state that the status line last showed. */
	const struct scanout_slide *slide;
	bool was_paused;
};

void keys_add(struct runner *runner, struct keys *keys, struct viewer *viewer);

#endif
