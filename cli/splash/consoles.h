/* SPDX-License-Identifier: MIT */
/* Asks a question on the kernel's consoles, for a machine with a serial console or no screen. */
#ifndef CLI_SPLASH_CONSOLES_H
#define CLI_SPLASH_CONSOLES_H

#include <stddef.h>
#include <termios.h>

#include "cli/common/loop.h"

#define MAX_CONSOLES 4
#define MAX_ANSWER   1024

/* Set the first three members. Keep the struct in locked memory, since `line` holds the answer. */
struct consoles {
	struct loop *loop;
	void (*answer)(void *context, const char *text); /* must call consoles_stop() */
	void *context;

	struct console {
		struct consoles *all;
		struct callback callback;
		struct termios saved;
	} list[MAX_CONSOLES];
	size_t count;
	char line[MAX_ANSWER + 1];
};

void consoles_ask(struct consoles *consoles, const char *question, bool echoes, bool includes_vts);
void consoles_stop(struct consoles *consoles);

#endif
