/* SPDX-License-Identifier: MIT */
/* What each request on the control socket does. */
#ifndef CLI_PLAYER_COMMANDS_H
#define CLI_PLAYER_COMMANDS_H

#include <stdio.h>

#include "cli/player/player.h"

/* It starts as all zero, which is a plain yes. */
struct reply {
	struct scanout_error error;
	FILE *body;
	bool waits; /* until the screen has caught up */
	/* What to do after that wait, and on which output; "" is the first. */
	void (*then)(struct player *player, struct reply *reply);
	char connector[CONNECTOR_NAME_SIZE];
};

void commands_run(struct player *player, char *line, struct reply *reply);
void reply_finish(struct reply *reply);

bool fail_too_long(struct scanout_error *error);

#endif
