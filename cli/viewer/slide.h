/* SPDX-License-Identifier: MIT */
/* One picture of the playlist, made ready on another thread so that the screen never waits. */
#ifndef CLI_VIEWER_SLIDE_H
#define CLI_VIEWER_SLIDE_H

#include <pthread.h>

#include "cli/player/player.h"
#include "cli/viewer/framing.h"
#include "cli/viewer/playlist.h"

struct slide {
	struct place place;
	uint64_t stamp; /* of its file, from just before it was read */
	const struct stream *stream;
	struct framing framing;
	struct act *act; /* NULL if it failed, for this reason: */
	struct scanout_error error;

	bool busy; /* the thread has it until slide_join() */
	bool has_thread;
	pthread_t thread;
	int done; /* polls readable once slide_join() would not wait */
};

/* In overlay.c: adds the status line and the help, both hidden. */
bool overlay_add(struct act *act, struct scanout_error *error);

bool slide_init(struct slide *slide, struct scanout_error *error);
void slide_finish(struct slide *slide);

void slide_start(struct slide *slide, const struct entry *entry, const struct player *player);
void slide_join(struct slide *slide);
void slide_clear(struct slide *slide);

#endif
