/* SPDX-License-Identifier: MIT */
/* A run from start to end: opening the display and the socket, the event loop, and closing. */
#ifndef CLI_RUN_RUN_H
#define CLI_RUN_RUN_H

#include "cli/run/runner.h"

void run_init(struct runner *runner, const struct target *target, const struct look *look);

/* The whole of it. The result is whether it has gone well, and a failure has been reported. */
bool run_to_end(struct runner *runner);

/* Its three steps, for a test that has a loop of its own. */
void run_open(struct runner *runner);
void run_turn(struct runner *runner);
bool run_close(struct runner *runner);

#endif
