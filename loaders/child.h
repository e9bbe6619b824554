/* SPDX-License-Identifier: MIT */
/*
 * A child is a running converter. Nothing that it says is trusted, and no wait for it is endless.
 */
#ifndef LOADERS_CHILD_H
#define LOADERS_CHILD_H

#include "loaders/load.h"

struct child {
	struct load *load;
	pid_t pid;
	int socket, lifeline;
	int64_t deadline;
	int seconds;
	bool is_lost; /* It ended without a word. */
	bool has_warned;
};

/* Set `load` first. Ending a child that is not running does nothing. */
bool child_start(struct child *child, const char *converter);
void child_end(struct child *child);

/* All that is received from now on must have come within this time. */
void child_allow(struct child *child, int seconds);

/* If it has gone, the next receive says so. */
void child_send(const struct child *child, const void *data, size_t size);
bool child_receive(struct child *child, void *data, size_t size);
/* This takes the code that comes before each part, and fails with the converter's error. */
bool child_is_well(struct child *child);

#endif
