/* SPDX-License-Identifier: MIT */
/*
 * The kernel's console on the framebuffer. While it is unbound, no switch, reset, login prompt or
 * cursor can reach the screen, though every terminal goes on working.
 */
#ifndef CONSOLE_FBCON_H
#define CONSOLE_FBCON_H

#include <stdbool.h>
#include <sys/types.h>

#include "console/fonts.h"

struct fbcon {
	int folder;	/* kept open, since an initramfs loses /sys at the switch of root */
	pid_t guardian; /* binds the console if this process is killed; 0 for none */
	int lifeline;	/* the pipe that the guardian waits on */
	struct fonts fonts;
};

/* Returns false if the kernel has no consoles, or this user may not bind them. */
bool fbcon_open(struct fbcon *fbcon);

/* Ends the guardian, and leaves the console bound or unbound as it is. */
void fbcon_close(struct fbcon *fbcon);

/* Returns whether the console was bound. A new driver binds it again, so this may be repeated. */
bool fbcon_unbind(struct fbcon *fbcon);

/* Binds the console and restores its fonts, unless another process still wants it unbound. */
void fbcon_bind(struct fbcon *fbcon);

#endif
