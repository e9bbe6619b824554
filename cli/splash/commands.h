/* SPDX-License-Identifier: MIT */
/* The control requests that the splash adds or overrides. */
#ifndef CLI_SPLASH_COMMANDS_H
#define CLI_SPLASH_COMMANDS_H

#include "cli/splash/status.h"

struct splash_commands {
	struct source source;
	struct status *status;
};

void splash_commands_add(struct splash_commands *commands, struct status *status);

#endif
