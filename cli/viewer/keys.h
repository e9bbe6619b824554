/* SPDX-License-Identifier: MIT */
#ifndef CLI_VIEWER_KEYS_H
#define CLI_VIEWER_KEYS_H

#include "cli/viewer/viewer.h"

void keys_take(struct viewer *viewer, uint32_t key);

#endif
