/* SPDX-License-Identifier: MIT */
/* The listening end of the control socket. No client can make the player wait. */
#ifndef CLI_PLAYER_CONTROL_H
#define CLI_PLAYER_CONTROL_H

#include "cli/player/player.h"

/* Fails with SCANOUT_ERROR_BUSY if another program is listening. */
bool control_open(struct player *player, struct scanout_error *error);
/* Gives up the socket's name, so that another can have it. Clients are still answered. */
void control_stop_listening(struct player *player);
void control_close(struct player *player);

/* Replies to those whose change has reached the screen. */
void control_answer(struct player *player);

#endif
