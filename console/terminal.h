/* SPDX-License-Identifier: MIT */
/* Keys from a terminal, one at a time and without echo. */
#ifndef CONSOLE_TERMINAL_H
#define CONSOLE_TERMINAL_H

#include <termios.h>

#include "base/trigger.h"
#include "console/keys.h"

/* All zero is a closed one. */
struct terminal {
	struct trigger trigger;
	bool passes_keys; /* as in scanout_display_pass_keys(); it is read on opening */
	struct termios saved, raw;
	char input[64];
	size_t length;
};

/* Leaves it closed if it cannot be had, or if it is the controlling one and another job's turn. */
void terminal_open(struct terminal *terminal, int epoll, const char *path);

/* Throws away what was typed and not read, so that it does not reach a shell. */
void terminal_close(struct terminal *terminal);

/* Takes in what has been typed, without waiting for the event loop to. */
void terminal_read(struct terminal *terminal);

/* The next keystroke, whose key is 0 once there are none. */
struct keystroke terminal_take_key(struct terminal *terminal);

#endif
