/* SPDX-License-Identifier: MIT */
/* The built-in variables: the properties of a view's screen, and the time of day. */
#ifndef SCENE_BUILTINS_H
#define SCENE_BUILTINS_H

#include <time.h>

#include <scanout/scene.h>

struct screen_strings {
	char width[12], height[12], connector[64], refresh[24], gamut[96];
};

struct builtins {
	struct screen_strings screen;
	struct timespec now;
	/* Milliseconds until a clock variable that was read changes, or -1 if none was read. */
	int expiry;
	char clock_text[64];
};

bool is_builtin(const char *name);
/* Returns the built-in name that equals or closely resembles `name`, or NULL. */
const char *builtin_nearest(const char *name);

/* Call at the start of an update. Returns whether the screen's properties have changed. */
bool builtins_refresh(struct builtins *builtins, const struct scanout_screen *screen);

/* Returns the value, valid until the next call, or NULL for an unknown name. */
const char *builtins_get(struct builtins *builtins, const char *name);

#endif
