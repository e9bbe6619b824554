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

/* It is its asker's, who withdraws it unless it has been answered. */
struct question {
	struct question *next;
	char text[512];
	enum echo echo;
	bool asks_consoles; /* systemd has agents of its own for those */
	/* The text is wiped when this returns. */
	void (*answer)(void *context, const char *text);
	void *context;
};

/* Set `status`. */
struct prompt {
	struct status *status;
	struct question *questions; /* oldest first */
	struct entry *entry;
};

void prompt_ask(struct prompt *prompt, struct question *question);
void prompt_withdraw(struct prompt *prompt, struct question *question);
/* Call it when the state or the outputs have changed. */
void prompt_follow(struct prompt *prompt);
/* False if no question is on screen. */
bool prompt_take_key(struct prompt *prompt, uint32_t key);
/* Gives the size of the key's character in UTF-8. */
size_t key_to_text(uint32_t key, char text[4]);

#endif
