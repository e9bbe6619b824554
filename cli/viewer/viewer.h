/* SPDX-License-Identifier: MIT */
/* Which picture is on screen, and which comes next. */
#ifndef CLI_VIEWER_VIEWER_H
#define CLI_VIEWER_VIEWER_H

#include "cli/common/poller.h"
#include "cli/viewer/framing.h"
#include "cli/viewer/picture.h"

/* An entry that the player has been given. All zero is none. */
struct loaded {
	struct place place;
	struct scanout_slide *slide;
	const struct picture *picture; /* the slide's; it may be read once that is ready */
	struct note *note;
	bool is_ready;
};

/* Set the first three members and the playlist's sources, and then start it. */
struct viewer {
	struct session *session;
	const struct look *look;
	const struct slideshow *slideshow;
	struct playlist playlist;

	struct poller poller;
	struct callback interval, lateness, repair;
	struct loaded current, next;
	struct loaded late[MAX_LATE_LOADS]; /* the show has gone on without them */
	int64_t next_began;
	struct place wanted; /* to go on screen as soon as it is ready */
	int direction;	     /* of the last move, which is the way to read ahead */
	struct framing framing;
	struct position position; /* of the current picture */

	bool has_surveyed, has_said_empty;
	bool is_overdue;   /* the current picture has had its interval */
	bool is_displaced; /* by something that a client has loaded */
	bool is_paused, shows_status, shows_help;
	int number; /* typed before a key */
};

void viewer_start(struct viewer *viewer);
/* This comes after the session is closed. */
void viewer_finish(struct viewer *viewer);

/* Tells whether the event was about one of the viewer's slides. */
bool viewer_take_event(struct viewer *viewer, const struct scanout_player_event *event);

/* The direction is forward (1) or back (-1). */
void viewer_move(struct viewer *viewer, int direction);
/* Pictures are counted from 1. */
void viewer_go_to(struct viewer *viewer, size_t number);
void viewer_pause(struct viewer *viewer, bool is_paused);

/* Shows the framing, the status line and the help as they are now. */
void viewer_refresh(struct viewer *viewer);

#endif
