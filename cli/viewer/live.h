/* SPDX-License-Identifier: MIT */
/* show --stream puts up each frame as it comes, and drops those that it has no time for. */
#ifndef CLI_VIEWER_LIVE_H
#define CLI_VIEWER_LIVE_H

#include "cli/viewer/scan.h"

/* A failure has been reported. */
bool show_live(const struct target *target, const struct look *look, const struct sources *sources);

#endif
