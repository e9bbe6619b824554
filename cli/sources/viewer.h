/* SPDX-License-Identifier: MIT */
/* The source that goes through a playlist: which picture is on screen, and which comes next. */
#ifndef CLI_SOURCES_VIEWER_H
#define CLI_SOURCES_VIEWER_H

#include "cli/sources/entry_load.h"
#include "cli/sources/framing.h"

/* Why the next picture is to go up as soon as it is ready. */
enum switch_reason {
	SWITCH_NONE,
	SWITCH_REQUESTED, /* by a key or a client */
	SWITCH_RELOAD,	  /* the current picture's file or the scene has changed */
	SWITCH_DUE,	  /* the current picture has expired or gone, or there is none */
};

/* The current picture's time on screen. */
struct turn {
	int64_t ends_at;   /* of its interval; NEVER before it is shown, and in a pause */
	bool is_playing;   /* an animation that has not reached its end */
	bool is_displaced; /* by something that a client has loaded */
	bool is_fading, may_warn;
};

struct viewer {
	struct source source;
	const struct options *options;
	struct playlist playlist;
	struct entry_loader loader;

	struct entry_load current, next;
	enum switch_reason reason;
	int direction;	   /* of the last move, which is the way to read ahead */
	int early_moves;   /* asked for before the first picture was up; backwards if negative */
	uint64_t revision; /* of the tree, when `next` was chosen */
	struct turn turn;
	int64_t begins_by; /* deadline for the initial scan; 0 once the show has begun */
	bool is_paused, has_reported_empty;

	struct framing framing;
};

void viewer_add(struct runner *runner, struct viewer *viewer, const struct options *options);

/* The direction is forward (1) or back (-1). */
void viewer_move(struct viewer *viewer, int direction);
/* Pictures are counted from 1. */
void viewer_go_to(struct viewer *viewer, size_t number);
void viewer_pause(struct viewer *viewer, bool is_paused);

#endif
