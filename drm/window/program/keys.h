/* SPDX-License-Identifier: MIT */
/* SDL's keys and text, as the keys that a console would have given. */
#ifndef DRM_WINDOW_PROGRAM_KEYS_H
#define DRM_WINDOW_PROGRAM_KEYS_H

#include <SDL.h>

#include "drm/window/program/outbox.h"

/* What the last press means for the text that follows it. */
struct keys {
	uint32_t alt;
	bool has_sent_press; /* so any text that SDL makes of it is the same key again */
};

void keys_take_press(struct keys *keys, const SDL_Keysym *press, struct outbox *outbox);
void keys_take_text(struct keys *keys, const char *text, struct outbox *outbox);
void keys_take_release(struct keys *keys);

#endif
