/* SPDX-License-Identifier: MIT */
/* A running converter. Its output is untrusted, and every wait for it has a deadline. */
#ifndef LOADERS_CHILD_H
#define LOADERS_CHILD_H

#include "loaders/load.h"

struct child {
	struct load *load;
	pid_t pid;
	int socket, lifeline;
	int64_t deadline;
	int seconds;
	bool is_lost; /* It exited without reporting an error. */
	bool has_warned;
};

/* Set `load` first. Ending a child that is not running does nothing. */
bool child_start(struct child *child, const char *converter);
void child_end(struct child *child);

/* Sets the deadline for all later receives. */
void child_allow(struct child *child, int seconds);

/* A failure to send shows up in the next receive. */
void child_send(const struct child *child, const void *data, size_t size);
bool child_receive(struct child *child, void *data, size_t size);
/* Receives the status code before each part. Passes on a warning, and fails on an error. */
bool child_receive_status(struct child *child);

#endif
