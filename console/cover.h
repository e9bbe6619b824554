/* SPDX-License-Identifier: MIT */
/*
 * Hides the kernel's console without taking a terminal, so that logind, a login and an application
 * find the terminals just as they would with no splash.
 */
#ifndef CONSOLE_COVER_H
#define CONSOLE_COVER_H

#include "console/fbcon.h"
#include "console/front.h"
#include "console/terminal.h"

struct cover {
	struct fbcon fbcon;
	struct front front;
	struct keyboards *keyboards; /* the display's */
	struct terminal terminal;
	bool is_on;
};

/* NULL if there are no virtual terminals, or this user may not cover them. Nothing changes yet. */
struct cover *cover_create(int epoll, struct keyboards *keyboards);

/* The console is left as it is. */
void cover_destroy(struct cover *cover);

/* Whether the console should be hidden now. `flags` are from enum scanout_cover. */
bool cover_is_wanted(struct cover *cover, unsigned flags, enum holder holder);

/* Tells whether the console was bound until now, and so may have left text in its buffer. */
bool cover_put_on(struct cover *cover, unsigned flags);

/* The console comes to the screen only if no program is DRM master. */
void cover_lift(struct cover *cover);

bool cover_has_key(const struct cover *cover);
/* 0 once there are none. */
uint32_t cover_take_key(struct cover *cover);

#endif
