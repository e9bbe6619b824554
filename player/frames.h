/* SPDX-License-Identifier: MIT */
/* When each output needs a frame, and what goes in it. */
#ifndef PLAYER_FRAMES_H
#define PLAYER_FRAMES_H

#include "player/lineup.h"

/* Paints the outputs that are ready, and asks for the frames that are needed next. */
bool frames_draw(struct lineup *lineup, struct scanout_error *error);

/* Whether every output that can be seen has what there was to show at that sync. */
bool frames_have_caught_up(const struct lineup *lineup, uint64_t sync);

#endif
