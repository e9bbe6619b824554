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
	int socket;
	int64_t started;
	int seconds; /* It may take this long in all. */
	bool has_warned;
};

/* Set `load` and `seconds` first. On failure there is nothing to end. */
bool child_start(struct child *child, const char *converter);
void child_end(struct child *child);

/* If it has gone, the next receive says so. */
void child_send(const struct child *child, const void *data, size_t size);
bool child_receive(struct child *child, void *data, size_t size);
/* This takes the code that comes before each part, and fails with the converter's error. */
bool child_is_well(struct child *child);

extern const char converter_folder[];

#endif
