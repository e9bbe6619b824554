/* SPDX-License-Identifier: MIT */
/* Starting and ending the window's program. */
#ifndef DRM_WINDOW_PROCESS_H
#define DRM_WINDOW_PROCESS_H

#include <sys/types.h>

#include <scanout/base.h>

#include "drm/window/wire.h"

/*
 * Gives the socket to it, or -1, once it has made a window. `size` asks for one, and gets the
 * answer. After a failure there may still be a process to end.
 */
int process_start(pid_t *pid, int frame_fd, struct window_message *size,
		  struct scanout_error *error);

/* Close the socket first. It does nothing with 0. */
void process_end(pid_t pid);

#endif
