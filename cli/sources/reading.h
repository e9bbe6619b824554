/* SPDX-License-Identifier: MIT */
/* Reads a list, or a picture that comes through a pipe, off the event loop. */
#ifndef CLI_SOURCES_READING_H
#define CLI_SOURCES_READING_H

#include "base/workers.h"
#include "cli/sources/listing.h"

struct reading {
	struct task task;
	void (*end)(void *owner, struct reading *reading);
	void *owner;
	bool is_list;

	/* The outcome, which `end` may take over. */
	struct listing listing;
	struct contents contents;
	struct scanout_error error, warning;
	char path[];
};

/* Returns NULL if out of memory. */
struct reading *reading_start(struct workers *workers, const char *path, bool is_list,
			      void (*end)(void *owner, struct reading *reading), void *owner);
/* Accepts NULL, and a reading that is still running. */
void reading_destroy(struct reading *reading);

#endif
