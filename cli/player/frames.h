/* SPDX-License-Identifier: MIT */
/* The player's drawing half: when each output needs a frame, and what goes in it. */
#ifndef CLI_PLAYER_FRAMES_H
#define CLI_PLAYER_FRAMES_H

#include "cli/player/player.h"

#define for_each_output(output, player)                                                       \
	for (size_t index = 0; ((output) = scanout_display_output((player)->display, index)); \
	     index++)

struct act *frames_act_for(const struct player *player, const struct scanout_output *output);

/* Not while the outputs are off, or another program has them. */
bool frames_are_seen(const struct player *player);

/* Whether every output has shown a frame since the player's ticket was this. */
bool frames_have_caught_up(const struct player *player, uint64_t ticket);

/* Asks for the frames that are needed now, and sets the player's timer for the next. */
void frames_request(struct player *player);

/* A failure has been reported, and has stopped the player. */
bool frames_draw(struct player *player, struct scanout_output *output);

#endif
