/* SPDX-License-Identifier: MIT */
/* The one prompt. It asks each question in turn, and is the only holder of what is typed. */
#ifndef CLI_SPLASH_PROMPT_H
#define CLI_SPLASH_PROMPT_H

#include "cli/splash/status.h"

enum echo {
	ECHO_DOTS,
	ECHO_TEXT,
	ECHO_NOTHING,
};

/* Owned by the asker, who must withdraw it unless it has been answered. */
struct question {
	struct question *next;
	char text[512];
	enum echo echo;
	bool asks_consoles; /* false for systemd, which has its own console agents */
	/* The text is wiped when this returns. */
	void (*answer)(void *context, const char *text);
	void *context;
};

/* Set `status`. */
struct prompt {
	struct status *status;
	struct question *questions; /* oldest first */
	struct editor *editor;
};

void prompt_ask(struct prompt *prompt, struct question *question);
void prompt_withdraw(struct prompt *prompt, struct question *question);
/* Call after the state or the outputs change. */
void prompt_follow(struct prompt *prompt);
/* Returns false if no question is on screen. */
bool prompt_take_key(struct prompt *prompt, uint32_t key);

#endif
