/* SPDX-License-Identifier: MIT */
/*
 * Asks a question on the kernel's consoles, for a server that is run over serial or has no screen.
 */
#ifndef CLI_SPLASH_CONSOLES_H
#define CLI_SPLASH_CONSOLES_H

#include <stddef.h>
#include <termios.h>

#include "cli/common/loop.h"

#define MAX_CONSOLES 4
#define MAX_ANSWER   1024

/* Set the first three members. It holds the answer, so it belongs in locked memory. */
struct consoles {
	struct loop *loop;
	void (*answer)(void *context, const char *text); /* it has to stop them */
	void *context;

	struct console {
		struct consoles *all;
		struct callback callback;
		struct termios saved;
	} list[MAX_CONSOLES];
	size_t count;
	char line[MAX_ANSWER + 1];
};

void consoles_ask(struct consoles *consoles, const char *question, bool echoes, bool with_screen);
void consoles_stop(struct consoles *consoles);

#endif
