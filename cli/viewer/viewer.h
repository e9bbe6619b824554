/* SPDX-License-Identifier: MIT */
/* `scanout show`: which picture is on screen, and which comes next. */
#ifndef CLI_VIEWER_VIEWER_H
#define CLI_VIEWER_VIEWER_H

#include "cli/viewer/slide.h"

struct viewer {
	struct player player;
	struct playlist playlist;
	struct slide next; /* being decoded, or ready */
	struct watch decoded, interval, changes, rescan;

	struct place current; /* on screen */
	uint64_t current_stamp;
	struct framing framing;
	struct place wanted; /* to go on screen as soon as it is ready */
	int direction;	     /* of the last move, which is the way to read ahead */

	bool paused, shows_status, shows_help;
	bool scanned; /* since the current picture went up */
	bool said_empty;
	int number; /* typed before a key */
};

/* A failure has been reported. */
bool viewer_run(const struct options *options);

/* Forward (1) or back (-1). */
void viewer_move(struct viewer *viewer, int direction);
/* Counted from 1. */
void viewer_go_to(struct viewer *viewer, size_t number);
void viewer_toggle_pause(struct viewer *viewer);

/* In overlay.c: the status line and the help. A failure has been reported. */
void viewer_update_overlay(struct viewer *viewer);

/* In keys.c. */
bool viewer_take_key(void *context, uint32_t key);

#endif
