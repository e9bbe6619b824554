/* SPDX-License-Identifier: MIT */
/* Keys from a terminal, one at a time and without echo. */
#ifndef CONSOLE_TERMINAL_H
#define CONSOLE_TERMINAL_H

#include <termios.h>

#include "base/trigger.h"
#include "console/keys.h"

/* All zero is closed. */
struct terminal {
	struct trigger trigger;
	bool passes_keys; /* as in scanout_display_pass_keys(); it is read on opening */
	struct termios saved, raw;
	char input[64];
	size_t length;
};

/* Leaves the terminal closed on failure, or if this process is in its background. */
void terminal_open(struct terminal *terminal, int epoll, const char *path);

/* Restores the settings, and discards unread input so that it does not reach a shell. */
void terminal_close(struct terminal *terminal);

/* Reads pending input now, without waiting for the event loop. */
void terminal_read(struct terminal *terminal);

/* Returns the next keystroke, whose key is 0 once there are none. */
struct keystroke terminal_take_key(struct terminal *terminal);

#endif
