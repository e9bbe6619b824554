/* SPDX-License-Identifier: MIT */
/* Tries new values of variables on views of their own, so that a bad one never reaches the screen.
 */
#ifndef PLAYER_TRIAL_H
#define PLAYER_TRIAL_H

#include "player/lineup.h"

struct trial;

/* For what is on screen now. The result is NULL for lack of memory. */
struct trial *trial_create(const struct lineup *lineup);
/* It accepts NULL. */
void trial_destroy(struct trial *trial);

bool trial_set(struct trial *trial, const char *name, const char *value,
	       struct scanout_error *error);

enum verdict {
	VERDICT_OPEN, /* A picture that it names has yet to load. */
	VERDICT_PASSED,
	VERDICT_FAILED,
};

enum verdict trial_judge(struct trial *trial, const struct lineup *lineup,
			 struct scanout_error *error);

#endif
