/* SPDX-License-Identifier: MIT */
/* `show -o`, which goes through the playlist with no player. */
#ifndef CLI_VIEWER_SAVING_H
#define CLI_VIEWER_SAVING_H

#include "cli/viewer/scan.h"

/* A failure has been reported. */
bool save_show(const struct target *target, const struct look *look, struct sources *sources);

#endif
