/* SPDX-License-Identifier: MIT */
/* The inside of a view: one state of a scene, laid out for one screen. */
#ifndef SCENE_VIEW_STATE_H
#define SCENE_VIEW_STATE_H

#include "scene/assets.h"
#include "scene/builtins.h"
#include "scene/kind.h"
#include "scene/scene.h"
#include "scene/timed.h"

/* One statement's state in a view. */
struct slot {
	struct item item;	/* the last successful layout */
	uint64_t line;		/* of the statement that the item was made from */
	struct item_load *load; /* for its next item: under way, or failed */
	struct sequence *sequence;
	bool is_awaited; /* the view is not ready until this item is current */
	bool is_failing;
};

/* A variable of one cell. */
struct local {
	struct timed timed;
	uint64_t name; /* as a hash */
	char *value;   /* of a `set` */
};

/* What the statements at one depth take from the groups around them. */
struct level {
	struct place place;
	bool reads_own;
};

enum fault {
	FAULT_FLAW,	 /* a picture is damaged, or its file has gone bad since it was shown */
	FAULT_STATEMENT, /* a statement has failed */
	FAULT_OWN,	 /* an awaited statement that reads the view's own variables has failed */
};

/* What sets one state of a scene apart. All zero is the scene as it is. */
struct variation {
	/* Override the scene's. Only those that are `given` count as the view's own. */
	struct variables variables;
	struct attachment *attachment;
	bool refuses_partial; /* for the statements that read its variables */
	uint64_t revision;    /* incremented when a variable changes */
};

struct scanout_view {
	const struct scanout_scene *scene;
	struct assets *assets;
	struct scanout_rect screen;
	int grays; /* 0 for colour */

	/* A player sets these. */
	const struct variation *variation;   /* may be NULL */
	const struct scanout_view *tried_on; /* in a trial, the view that this one stands in for */
	bool is_ahead;			     /* as in struct assets */
	bool starts_at_zero; /* motion starts at the scene's time 0, not at the first update */
	/* If set, receives every fault, and the update succeeds. */
	void (*on_fault)(void *context, const struct scanout_error *error, enum fault fault);
	void *fault_context;

	/* What the last update was for, and what came of it. */
	uint64_t revision, assets_revision, variation_revision;
	int64_t time, due, played_at;
	enum scanout_motion motion;
	bool was_ahead;
	bool is_new;	      /* not yet updated at this size */
	bool is_copy;	      /* started with another view's items */
	size_t awaited_count; /* the slots that it is not ready without */
	bool shares_load;     /* a slot waits for another that reads the same file */
	size_t loading_count; /* the slots whose next item is expected soon */
	size_t terminal_count;
	struct grid_size terminal_size; /* of the first that is shown; all zero if none is */

	struct timed *timed; /* one for each of the scene's */
	size_t timed_count, timed_capacity;
	size_t timed_known;   /* how many are up to date, and so can be read */
	struct local *locals; /* one for each of the scene's */
	size_t local_count, local_capacity;

	/* Scratch for the update under way. */
	struct level levels[MAX_DEPTH + 1];
	void *failed_lines[FAULT_OWN +
			   /*
			    * For each kind of fault, a tree of the repeated statements already
			    * reported.
			    */
			   1];

	/* The statement whose words were last filled in. */
	const struct statement *reading;
	struct words words;
	int64_t read_due; /* when the timed variables that it has read next change */
	bool reads_own;

	struct slot *slots; /* one for each statement */
	size_t count, capacity;
	struct builtins builtins;

	/* Both are upright: what has changed since the last paint, and what that paint changed. */
	struct scanout_damage damage, last_damage;
};

#endif
