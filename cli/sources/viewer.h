/* SPDX-License-Identifier: MIT */
/* The source that goes through a playlist: which picture is on screen, and which comes next. */
#ifndef CLI_SOURCES_VIEWER_H
#define CLI_SOURCES_VIEWER_H

#include "cli/sources/framing.h"
#include "cli/sources/pick.h"

/* Why the next picture is to go up as soon as it is ready. */
enum urge {
	URGE_NONE,
	URGE_ASKED,   /* by a key or a client */
	URGE_RENEWAL, /* The next is the current one again, since its file or the scene has changed.
		       */
	URGE_MOVE_ON, /* The current one has had its time or is lost, or there is none. */
};

/* The time that the current picture has had. */
struct turn {
	int64_t ends_at;   /* of its interval; NEVER before it is shown, and in a pause */
	bool is_playing;   /* It is an animation that has yet to reach its end. */
	bool is_displaced; /* by something that a client has loaded */
	bool is_fading, may_warn;
};

struct viewer {
	struct source source;
	const struct options *options;
	struct playlist playlist;
	struct picker picker;

	struct pick current, next;
	enum urge urge;
	int direction;	   /* of the last move, which is the way to read ahead */
	int early_moves;   /* asked for before the first picture was up; backwards if negative */
	uint64_t revision; /* of the tree, when `next` was chosen */
	struct turn turn;
	int64_t begins_by; /* with what has been found by then; 0 once it has begun */
	bool is_paused, has_said_empty;

	struct framing framing;
};

void viewer_add(struct runner *runner, struct viewer *viewer, const struct options *options);

/* The direction is forward (1) or back (-1). */
void viewer_move(struct viewer *viewer, int direction);
/* Pictures are counted from 1. */
void viewer_go_to(struct viewer *viewer, size_t number);
void viewer_pause(struct viewer *viewer, bool is_paused);

#endif
