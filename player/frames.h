/* SPDX-License-Identifier: MIT */
/* Decides when each output needs a frame, and what goes in it. */
#ifndef PLAYER_FRAMES_H
#define PLAYER_FRAMES_H

#include "player/lineup.h"

/* Updates what is on screen, paints the outputs that are ready, and asks for the next frames. */
bool frames_draw(struct lineup *lineup, struct scanout_error *error);

/* Whether a change is being held back for a moment, so that it can show with its pictures. */
bool frames_are_held(struct lineup *lineup);

/* Whether every visible output has painted all that came before the sync with that ticket. */
bool frames_have_caught_up(const struct lineup *lineup, uint64_t sync);

#endif
