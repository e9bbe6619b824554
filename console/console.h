/* SPDX-License-Identifier: MIT */
/* Signals, keys and the virtual terminal. Every call accepts NULL, for a console not taken. */
#ifndef CONSOLE_CONSOLE_H
#define CONSOLE_CONSOLE_H

#include <scanout/display.h>

struct console;

/* What the console needs of the display that it serves. */
struct console_owner {
	void (*leave)(void *context); /* give the screen up, before this returns */
	void (*come_back)(void *context);
	/* Whether another program has the screen, whose picture a return to text would wipe. */
	bool (*is_replaced)(void *context);
	void *context;
	int epoll;
};

/* Blocks the signals. No terminal is touched before console_start(). */
struct console *console_create(struct console_owner owner, struct scanout_error *error);
void console_destroy(struct console *console);

/* Starts to read keys and, with `takes_vt`, takes a virtual terminal. Each happens once. */
void console_start(struct console *console, bool takes_vt);

void console_pass_keys(struct console *console, bool passes);

bool console_has_vt(const struct console *console);
/* Whether the keyboard types into a terminal that this program reads. */
bool console_reads_vt(const struct console *console);
bool console_has_event(const struct console *console);
bool console_take_event(struct console *console, struct scanout_event *event);

#endif
