/* SPDX-License-Identifier: MIT */
/* A view knows some variables by itself: those of its screen, and the time of day. */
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
	/* A clock variable that was read changes in this many milliseconds. It is -1 for none. */
	int expiry;
	char clock_text[64];
};

bool is_builtin(const char *name);
/* The result is that name, one that is spelt much like it, or NULL. */
const char *builtin_nearest(const char *name);

/* This starts an update, and tells whether anything about the screen has changed. */
bool builtins_refresh(struct builtins *builtins, const struct scanout_screen *screen);

/* The value lasts until the next call. It is NULL if there is none of that name. */
const char *builtins_get(struct builtins *builtins, const char *name);

#endif
