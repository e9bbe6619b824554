/* SPDX-License-Identifier: MIT */
/* Tries new values on separate views, so that a bad one never reaches the screen. */
#ifndef PLAYER_TRIAL_H
#define PLAYER_TRIAL_H

#include "player/lineup.h"

struct trial;

/* Creates a trial against the slides now on screen. Returns NULL if out of memory. */
struct trial *trial_create(const struct lineup *lineup);
/* Accepts NULL. */
void trial_destroy(struct trial *trial);

bool trial_set(struct trial *trial, const char *name, const char *value,
	       struct scanout_error *error);

enum verdict {
	VERDICT_OPEN, /* a picture has yet to load */
	VERDICT_PASSED,
	VERDICT_FAILED,
};

enum verdict trial_judge(struct trial *trial, const struct lineup *lineup,
			 struct scanout_error *error);

#endif
