/* SPDX-License-Identifier: MIT */
/* -o for a run that goes on: saves the memory display's frames, and never makes the loop wait. */
#ifndef CLI_RUN_SAVER_H
#define CLI_RUN_SAVER_H

#include "cli/run/runner.h"

struct saver *saver_create(struct runner *runner, struct scanout_error *error);

/* The rest accept NULL. */
void saver_note_frame(struct saver *saver);
/* Starts to save the newest frame if that is due, and gives the time at which to call it again. */
int64_t saver_tend(struct saver *saver);
/* Before the display is closed. */
void saver_take_last_frame(struct saver *saver);
/* Saves that frame, and frees the saver. A failure has been reported. */
bool saver_finish(struct saver *saver);

#endif
