/* SPDX-License-Identifier: MIT */
/* The variables that a view knows by itself: its screen's, and the time of day. */
#ifndef SCENE_BUILTINS_H
#define SCENE_BUILTINS_H

#include <time.h>

#include <scanout/scene.h>

struct screen_facts {
	char width[12], height[12], connector[64], refresh[24], gamut[96];
};

struct builtins {
	struct screen_facts screen;
	struct timespec now;
	/* Milliseconds until the first of the clock's variables that were read changes; or -1. */
	int expiry;
	char clock_text[64];
};

bool is_builtin(const char *name);

/* Starts an update. True if anything about the screen has changed. */
bool builtins_refresh(struct builtins *builtins, const struct scanout_screen *screen);

/* Valid until the next call. NULL if there is none of that name. */
const char *builtins_get(struct builtins *builtins, const char *name);

#endif
