/* SPDX-License-Identifier: MIT */
/* Lists the files that the splash needs, for the initramfs hooks. */
#ifndef CLI_SPLASH_NEEDS_H
#define CLI_SPLASH_NEEDS_H

#include "cli/splash/config.h"

/* Prints each path once, on a line of its own. Reports its own failure. */
bool needs_print(const struct config *config);

#endif
