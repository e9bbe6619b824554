/* SPDX-License-Identifier: MIT */
/* -o for a run that goes on: saves the memory display's frames, and never makes the loop wait. */
#ifndef CLI_RUN_SAVER_H
#define CLI_RUN_SAVER_H

#include "cli/run/runner.h"

struct saver *saver_create(struct runner *runner, struct scanout_error *error);

/* The functions below accept NULL. */
void saver_note_frame(struct saver *saver);
/* Starts saving the newest frame if that is due. Returns when to call it again. */
int64_t saver_update(struct saver *saver);
/* Copies the last frame. Call it before the display is closed. */
void saver_take_last_frame(struct saver *saver);
/* Saves the last frame and frees the saver. Reports its own failure. */
bool saver_finish(struct saver *saver);

#endif
