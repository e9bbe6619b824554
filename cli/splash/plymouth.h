/* SPDX-License-Identifier: MIT */
/* The listening end of Plymouth's socket. No client can make the loop wait. */
#ifndef CLI_SPLASH_PLYMOUTH_H
#define CLI_SPLASH_PLYMOUTH_H

#include "cli/control/listener.h"
#include "cli/splash/news.h"
#include "cli/splash/prompt.h"

/* All zero does not listen, and every call then does nothing. */
struct plymouth {
	struct listener listener;
	struct callback hang_up;
	struct status *status;
	struct prompt *prompt;
	struct news news;
};

/* A failure is only logged. */
void plymouth_open(struct plymouth *plymouth, struct status *status, struct prompt *prompt);
/* Call it when the state has changed. */
void plymouth_follow(struct plymouth *plymouth);
void plymouth_take_key(struct plymouth *plymouth, uint32_t key);
/* Frees the socket's name at once, and hangs up on the clients at the loop's next turn. */
void plymouth_end(struct plymouth *plymouth);
void plymouth_close(struct plymouth *plymouth);

#endif
