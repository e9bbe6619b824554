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

/* Returns NULL if there are no virtual terminals, or no permission. Hides nothing yet. */
struct cover *cover_create(int epoll, struct keyboards *keyboards);

/* Frees the cover, and leaves the console bound or unbound as it is. */
void cover_destroy(struct cover *cover);

/* Whether the console should be hidden now. `flags` are from enum scanout_cover. */
bool cover_is_wanted(struct cover *cover, unsigned flags, enum holder holder);

/* Hides the console. Returns true if it was bound, and so may have left text in its buffer. */
bool cover_put_on(struct cover *cover, unsigned flags);

/* Binds the console again. It comes to the screen only if no program is DRM master. */
void cover_lift(struct cover *cover);

bool cover_has_key(const struct cover *cover);
/* Returns the next key, or 0 if there is none. */
uint32_t cover_take_key(struct cover *cover);

#endif
