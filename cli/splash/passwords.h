/* SPDX-License-Identifier: MIT */
/* A password agent: systemd leaves each request in a file, and takes the answer on a socket. */
#ifndef CLI_SPLASH_PASSWORDS_H
#define CLI_SPLASH_PASSWORDS_H

#include "cli/splash/prompt.h"

/* Returns NULL if there is no systemd or no virtual terminal, or after logging a failure. */
struct passwords *passwords_start(struct prompt *prompt);
/* Accepts NULL. */
void passwords_stop(struct passwords *passwords);

#endif
