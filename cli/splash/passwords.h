/* SPDX-License-Identifier: MIT */
/* A password agent: systemd leaves each request in a file, and takes the answer on a socket. */
#ifndef CLI_SPLASH_PASSWORDS_H
#define CLI_SPLASH_PASSWORDS_H

#include "cli/splash/prompt.h"

/* NULL where there is no systemd or no keyboard, or after a failure, which is logged. */
struct passwords *passwords_start(struct prompt *prompt);
/* Accepts NULL. */
void passwords_stop(struct passwords *passwords);

#endif
