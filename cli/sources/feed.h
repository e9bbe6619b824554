/* SPDX-License-Identifier: MIT */
/* A feed reads --stream, and keeps only its newest frames. */
#ifndef CLI_SOURCES_FEED_H
#define CLI_SOURCES_FEED_H

#include <scanout/splitter.h>

#include "cli/common/contents.h"

/* Older frames are the fallback if the newest is broken. */
#define KEPT_FRAMES 4

struct frame {
	struct contents contents;
	uint64_t number; /* from 1 */
};

struct feed {
	const char *name;
	int fd; /* -1 once the input has ended */
	void *input;
	struct scanout_splitter *splitter;
	const struct scanout_splitter_counts *counts;
	struct frame frames[KEPT_FRAMES]; /* oldest first */
	size_t count;
	bool has_warned;
};

/* Reports its own failure. Call feed_close() even then. */
bool feed_open(struct feed *feed, const char *path, bool outlasts_writers);
void feed_close(struct feed *feed);

/* Reads once. A failure is reported, and ends the input. */
bool feed_read(struct feed *feed);

/*
 * Removes and returns the newest frame, whose bytes the caller frees. Returns an empty frame if
 * none has a number above `newer_than`.
 */
struct frame feed_take(struct feed *feed, uint64_t newer_than);

/* Only the first broken frame is reported, since a bad cable may break thousands. */
void feed_report_broken(struct feed *feed, const struct scanout_error *cause);

#endif
