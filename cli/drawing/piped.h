/* SPDX-License-Identifier: MIT */
/* `scanout draw -`: a scene that goes on coming from standard input. */
#ifndef CLI_DRAWING_PIPED_H
#define CLI_DRAWING_PIPED_H

#include "cli/common/options.h"

/* A failure has been reported. */
bool draw_piped(const struct target *target, const struct look *look);

#endif
