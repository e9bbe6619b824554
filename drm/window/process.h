/* SPDX-License-Identifier: MIT */
/* Starting and ending the window's program. */
#ifndef DRM_WINDOW_PROCESS_H
#define DRM_WINDOW_PROCESS_H

#include <sys/types.h>

#include <scanout/base.h>

#include "drm/window/wire.h"

/*
 * Starts the program, waits for its window, and returns the socket to it, or -1. `size` holds the
 * requested size and gets the actual one. After a failure there may still be a process to end.
 */
int process_start(pid_t *pid, int frame_fd, struct window_message *size,
		  struct scanout_error *error);

/* Reaps the program, and kills it if it lingers. Close the socket first. Ignores a `pid` of 0. */
void process_end(pid_t pid);

#endif
