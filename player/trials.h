/* SPDX-License-Identifier: MIT */
/*
 * A new value is tried on the slides that are up, and is taken back if it makes one of them fail.
 */
#ifndef PLAYER_TRIALS_H
#define PLAYER_TRIALS_H

#include "player/requests.h"

/* Puts the waiting values on trial, or accepts them if there is nothing to try them on. */
void trials_start(struct requests *requests, struct lineup *lineup);

/* Once the slides have been updated, accepts the values or takes them back. */
void trials_judge(struct requests *requests, struct lineup *lineup);

#endif
