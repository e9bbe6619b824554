/* SPDX-License-Identifier: MIT */
/*
 * A scene with a view for each output, and the task that brings those up to date. While the task
 * is busy the views are its alone, and the scene may only be read, so changes wait in the slide.
 */
#ifndef PLAYER_SLIDE_H
#define PLAYER_SLIDE_H

#include "player/faults.h"
#include "player/screens.h"
#include "player/workers.h"
#include "scene/variables.h"

enum slide_stage {
	SLIDE_ASIDE,
	SLIDE_WANTED, /* to go on screen once it is ready */
	SLIDE_UP,
	SLIDE_LEAVING, /* it is being faded out */
};

/* New values of variables are tried on the slide that is up, before they are accepted. */
enum trial {
	TRIAL_NONE,
	TRIAL_UNDER_WAY,
	TRIAL_PASSED,
	TRIAL_FAILED,
};

struct slide_view {
	struct slide_view *next;
	struct output_facts facts;
	struct scanout_view *view; /* NULL until the task has made it */
};

struct scanout_slide {
	struct scanout_player *player;
	struct scanout_slide *next;
	struct scanout_slide_options options;
	char connector[CONNECTOR_NAME_SIZE]; /* "" for all outputs */
	char *path;
	char **first_variables; /* NAME=VALUE, until the scene is made */

	/* The task's, while it is busy. */
	struct task task;
	struct scanout_scene *made_scene;
	struct slide_view *views;
	int64_t time; /* of the scene, in milliseconds */
	bool rechecks_files;
	enum scanout_motion motion;
	int threads;
	struct scanout_error failure;
	struct faults warnings; /* They wait until it has been painted. */

	struct scanout_scene *scene; /* NULL until it has been made */
	struct variables waiting_variables;
	char *waiting_text;
	size_t waiting_size;
	bool text_has_ended;

	enum slide_stage stage;
	uint64_t order; /* of the call that asked to show it */
	double fade;
	uint64_t revision; /* of the scene, when the last task started */
	uint64_t sync;	   /* the last whose changes the views have */
	bool is_unfit;	   /* the views must be updated before they are painted */
	enum trial trial;
	bool was_failing; /* at the last update that counted */
	bool has_failed, has_been_painted, is_closed;
	int64_t put_up_at, updated_at, rechecked_at, retry_at;

	unsigned news; /* a bit for each type of event that is still to be told */
	struct faults faults;
};

/* `variables` are the player's. On failure the options' context has been released. */
struct scanout_slide *slide_create(const char *path, const struct scanout_slide_options *options,
				   const struct variables *variables, struct scanout_error *error);
void slide_destroy(struct scanout_slide *slide);

bool slide_is_for(const struct scanout_slide *slide, const struct screen *screen);

/* NULL text is its end. */
bool slide_feed(struct scanout_slide *slide, const char *text, size_t size,
		struct scanout_error *error);

/* The rest is only for a slide whose task is not busy. */

void slide_take_waiting_changes(struct scanout_slide *slide);

/* Notes what the view for this screen is to be laid out for. False is a lack of memory. */
bool slide_add_view(struct scanout_slide *slide, const struct screen *screen);
void slide_drop_view(struct slide_view **link);

/* NULL unless it has been laid out for the screen as that is now. */
struct scanout_view *slide_view_for(const struct scanout_slide *slide, const struct screen *screen);

bool slide_has_damage(const struct scanout_slide *slide);
bool slide_has_files(const struct scanout_slide *slide);

/* When an animation or a clock next changes; or NEVER. */
int64_t slide_next_change(const struct scanout_slide *slide);

#endif
