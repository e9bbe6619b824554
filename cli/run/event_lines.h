/* SPDX-License-Identifier: MIT */
/* --events: touches and keys as lines on standard output, whose reader may be slow. */
#ifndef CLI_RUN_EVENT_LINES_H
#define CLI_RUN_EVENT_LINES_H

#include "cli/run/runner.h"

/* Returns NULL if out of memory. The other functions accept NULL. */
struct event_lines *event_lines_create(struct runner *runner, struct scanout_error *error);

void event_lines_take(struct event_lines *lines, const struct scanout_player_event *event);

/* Ends a touch that is still down, and gives the reader a moment to take what is left. */
void event_lines_destroy(struct event_lines *lines);

#endif
