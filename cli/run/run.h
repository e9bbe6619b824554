/* SPDX-License-Identifier: MIT */
/* A run from start to end: opening the display and the socket, the event loop, and closing. */
#ifndef CLI_RUN_RUN_H
#define CLI_RUN_RUN_H

#include "cli/run/runner.h"

void run_init(struct runner *runner, const struct target *target, const struct look *look);

/* Opens, runs and closes. Returns false if the run failed, which it has reported. */
bool run_to_end(struct runner *runner);

/* The three steps of run_to_end(), for a test that has its own loop. */
void run_open(struct runner *runner);
void run_turn(struct runner *runner);
bool run_close(struct runner *runner);

#endif
