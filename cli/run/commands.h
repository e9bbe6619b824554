/* SPDX-License-Identifier: MIT */
/* What each request on the control socket does. */
#ifndef CLI_RUN_COMMANDS_H
#define CLI_RUN_COMMANDS_H

#include "cli/run/request.h"

/* The socket's request_handler. Its context is the runner. */
void commands_dispatch(void *context, char *line, struct reply *reply);

/* Runs `set` for a source's own handler. Returns true if that set the variable `watched`. */
bool command_set_words(const struct request *request, const char *watched);
/* Runs `progress` likewise. Returns false if the request was refused. */
bool command_set_progress(const struct request *request);

/* Checks that the value is a number, and strips a trailing %. */
bool clean_progress(char *value, struct scanout_error *error);

#endif
