/* SPDX-License-Identifier: MIT */
/* What each request on the control socket does. */
#ifndef CLI_CONTROL_COMMANDS_H
#define CLI_CONTROL_COMMANDS_H

#include "cli/control/server.h"

struct control;

struct command {
	const char *verb;
	size_t fewest, most;
	void (*run)(struct control *control, char **words, struct reply *reply);
	int detail; /* for a `run` that serves several verbs */
};

/* The verb fills in the first members, and then opens it. */
struct control {
	struct session *session;
	struct scanout_slide_options loading; /* for `load`; its context must need no release */
	/* The verb's own, which come before the usual ones. They end with an empty one. */
	const struct command *own_commands;
	void *owner;
	const char *state; /* for `status`; or NULL */
	/* This may add members to `status`, each followed by a comma and a space. */
	void (*describe)(const void *owner, FILE *body);

	struct server *server;
	const struct command *running;
};

/* It listens only if the session's target says so. A failure has been reported. */
bool control_open(struct control *control);

/* Closes the session too, and first, so that `quit` is answered once the console is back. */
void control_close(struct control *control);

/* The whole run of a verb that only shows one slide, and with --listen those that are loaded. The
 * handler may be NULL, and is given the session. */
bool control_play(const struct target *target, const struct look *look, const char *path,
		  const struct scanout_slide_options *how, event_handler *on_event);

/* These are for a verb's own commands. Each gives false if it has refused. */
bool control_set(const char *name, const char *value, struct reply *reply);
bool control_set_progress(char *value, struct reply *reply);

/* Checks that it is a number, and cuts off a % after it. */
bool clean_progress(char *value, struct scanout_error *error);

#endif
