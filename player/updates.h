/* SPDX-License-Identifier: MIT */
/* When a slide's task runs, and what becomes of its outcome. */
#ifndef PLAYER_UPDATES_H
#define PLAYER_UPDATES_H

#include "player/lineup.h"

void updates_start(struct lineup *lineup);

/* For a slide whose task has just been collected. A new failure on trial is left to the judge. */
void updates_finish(struct lineup *lineup, struct scanout_slide *slide);

#endif
