/* SPDX-License-Identifier: MIT */
/* Turns what Plymouth's clients report into the theme's variables. */
#ifndef CLI_SPLASH_PLYMOUTH_VARS_H
#define CLI_SPLASH_PLYMOUTH_VARS_H

#include "cli/splash/status.h"

struct plymouth_vars {
	struct status *status;
	char fsck_hint[256];
};

/* Returns false for a request that it does not handle. */
bool plymouth_vars_update(struct plymouth_vars *vars, char verb, const char *text);

#endif
