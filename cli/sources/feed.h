/* SPDX-License-Identifier: MIT */
/* A feed reads --stream, and keeps only its newest frames. */
#ifndef CLI_SOURCES_FEED_H
#define CLI_SOURCES_FEED_H

#include <scanout/splitter.h>

#include "cli/common/contents.h"

/* The older ones are there for when the newest proves to be broken. */
#define KEPT_FRAMES 4

struct frame {
	struct contents contents;
	uint64_t number; /* They count from 1. */
};

struct feed {
	const char *name;
	int fd; /* This is -1 once the input has ended. */
	void *input;
	struct scanout_splitter *splitter;
	const struct scanout_splitter_counts *counts;
	struct frame frames[KEPT_FRAMES]; /* The newest comes last. */
	size_t count;
	bool has_warned;
};

/* A failure has been reported. Close it either way. */
bool feed_open(struct feed *feed, const char *path, bool outlasts_writers);
void feed_close(struct feed *feed);

/* This reads once. A failure has been reported, and has ended the input. */
bool feed_read(struct feed *feed);

/* This hands over the newest frame if its number is above `newer_than`, and else one with no bytes.
 */
struct frame feed_take(struct feed *feed, uint64_t newer_than);

/* Only the first broken frame is reported, since a bad cable may break thousands. */
void feed_report_broken(struct feed *feed, const struct scanout_error *cause);

#endif
