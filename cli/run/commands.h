/* SPDX-License-Identifier: MIT */
/* What each request on the control socket does. */
#ifndef CLI_RUN_COMMANDS_H
#define CLI_RUN_COMMANDS_H

#include "cli/run/request.h"

/* The socket's request_handler. Its context is the runner. */
void commands_carry_out(void *context, char *line, struct reply *reply);

/* For a source's own commands. Each gives false if it has refused. */
/* Carries out `set`. It is true if that sets the watched name. */
bool command_set_words(const struct request *request, const char *watched);
bool command_set_progress(const struct request *request);

/* Checks that it is a number, and cuts off a % after it. */
bool clean_progress(char *value, struct scanout_error *error);

#endif
