/* SPDX-License-Identifier: MIT */
/* `scanout draw --watch`: a scene that is read again whenever its file changes. */
#ifndef CLI_DRAWING_WATCHED_H
#define CLI_DRAWING_WATCHED_H

#include "cli/common/options.h"

/* A failure has been reported. */
bool draw_watched(const struct target *target, const struct look *look, const char *path);

#endif
