/* SPDX-License-Identifier: MIT */
/*
 * Checks a picture's file before the player loads it: whether it responds, whether it is still
 * being written, and what its header says.
 */
#ifndef CLI_SOURCES_PROBE_H
#define CLI_SOURCES_PROBE_H

#include <stdatomic.h>

#include "cli/sources/picture.h"

struct probe {
	struct task task;
	void *owner;
	const char *output; /* the file of -o, or NULL */
	bool is_wary;	    /* give a file that ends in zeros time to change */
	int64_t began;
	/* When the file last answered, in milliseconds from `began`. */
	atomic_uint_least32_t answered;
	atomic_bool is_waiting_for_file;

	/* The outcome. */
	struct picture picture;
	struct stamp stamp;
	struct scanout_error error;
	char path[];
};

/* `contents` may be empty, and is copied. Set the task's `finish` before it is started. */
struct probe *probe_create(const char *path, const struct contents *contents,
			   struct scanout_error *error);
/* Does the task's work on this thread. */
void probe_run(struct probe *probe);
/* Accepts NULL, and a probe that is still running. */
void probe_destroy(struct probe *probe);

/* Returns when the file last responded, or NEVER if the probe is not waiting for it. */
int64_t probe_silent_since(const struct probe *probe);

#endif
