/* SPDX-License-Identifier: MIT */
#ifndef CLI_VIEWER_KEYS_H
#define CLI_VIEWER_KEYS_H

#include "cli/viewer/viewer.h"

void keys_take(struct viewer *viewer, uint32_t key);

/* The left third of the screen goes back, and the right third on. */
void keys_take_tap(struct viewer *viewer, const struct scanout_event *tap);

#endif
