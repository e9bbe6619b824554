/* SPDX-License-Identifier: MIT */
/* The listening end of Plymouth's socket. No client can make the loop wait. */
#ifndef CLI_SPLASH_PLYMOUTH_H
#define CLI_SPLASH_PLYMOUTH_H

#include "cli/control/listener.h"
#include "cli/splash/plymouth_vars.h"
#include "cli/splash/prompt.h"

/* May be left zeroed, without plymouth_open(). The other calls then do nothing. */
struct plymouth {
	struct listener listener;
	struct callback hang_up;
	struct status *status;
	struct prompt *prompt;
	struct plymouth_vars vars;
};

/* A failure is only logged. */
void plymouth_open(struct plymouth *plymouth, struct status *status, struct prompt *prompt);
/* Call after each change of state. */
void plymouth_follow(struct plymouth *plymouth);
void plymouth_take_key(struct plymouth *plymouth, uint32_t key);
/* Frees the socket's name at once, and hangs up on the clients at the loop's next turn. */
void plymouth_end(struct plymouth *plymouth);
void plymouth_close(struct plymouth *plymouth);

#endif
