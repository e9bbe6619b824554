/* SPDX-License-Identifier: MIT */
/* One request on the control socket, and the ways in which its reply can wait for the screen. */
#ifndef CLI_RUN_REQUEST_H
#define CLI_RUN_REQUEST_H

#include "cli/run/runner.h"

struct request {
	struct runner *runner;
	struct source *source; /* whose command it is; NULL for the runner's own */
	const struct command *command;
	char *words[3];
	struct reply *reply;
};

/* A command with this as its `most` gets the rest of the line as it came, escapes and all. */
#define ANY_NUMBER SIZE_MAX

struct command {
	const char *verb;
	size_t fewest, most;
	void (*run)(const struct request *request);
	int detail; /* for a `run` that serves several verbs */
};

/* Holds the reply until all that was asked for so far is on screen. */
void reply_after_frame(const struct request *request);
/* Like reply_after_frame(), once the ticket is done or the slide loaded. No-op with neither. */
void reply_after_change(const struct request *request, struct waiter waiter);
/*
 * Posts one event or two, and holds the reply until their effect is on screen. Events that come
 * before the first picture wait briefly for it, since they would otherwise reach nothing.
 */
void reply_after_events(const struct request *request, const struct scanout_event events[2]);

#endif
