/* SPDX-License-Identifier: MIT */
/* Messages on their way to the library. The window stays alive even if they are never read. */
#ifndef DRM_WINDOW_PROGRAM_OUTBOX_H
#define DRM_WINDOW_PROGRAM_OUTBOX_H

#include <stdbool.h>

#include "drm/window/wire.h"

#define OUTBOX_SIZE 4096

struct outbox {
	struct window_message messages[OUTBOX_SIZE];
	size_t first, count;
};

/* A move or a size replaces one that is still waiting. In a full outbox the oldest is dropped. */
void outbox_add(struct outbox *outbox, struct window_message message);
/* Sends as many as there is room for. */
void outbox_send(struct outbox *outbox);

#endif
