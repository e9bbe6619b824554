/* SPDX-License-Identifier: MIT */
/* Signals, keys and the virtual terminal. Every call accepts NULL, for a console not taken. */
#ifndef DRM_CONSOLE_H
#define DRM_CONSOLE_H

#include <scanout/display.h>

struct console;

/* Starts to read keys and, for drawing `on_screen`, takes a virtual terminal. Each happens once. */
void console_start(struct console *console, bool on_screen);
void console_destroy(struct console *console);

bool console_has_vt(const struct console *console);
bool console_has_event(const struct console *console);
bool console_take_event(struct console *console, struct scanout_event *event);

#endif
