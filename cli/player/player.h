/* SPDX-License-Identifier: MIT */
/* Keeps a scene on a display, or saves it for -o. Every failure here has been reported. */
#ifndef CLI_PLAYER_PLAYER_H
#define CLI_PLAYER_PLAYER_H

#include "cli/options.h"
#include "cli/player/loop.h"

struct player {
	const struct options *options;
	struct loop loop;
	struct scanout_display *display;
	struct watch display_watch, duration_watch;

	struct scanout_scene *scene;
	uint64_t revision; /* of the scene, when frames were last asked for */
	bool has_shown, stopped, failed;
	struct scanout_error last_trouble;
};

/* Nothing on screen changes yet. Close it whether this works or not. */
bool player_open(struct player *player, const struct options *options);
void player_close(struct player *player);

/* Takes over the scene. */
void player_play(struct player *player, struct scanout_scene *scene);

/* Until q, a signal, --duration or player_stop(). */
bool player_run(struct player *player);
void player_stop(struct player *player);

/*
 * Something is wrong with the input. With a picture on screen that is no reason to lose it, so the
 * player goes on, and fails at the end. Otherwise it stops.
 */
void player_trouble(struct player *player, const struct scanout_error *error);

/* No more input will come, which ends a run that has -o or has had trouble. */
void player_end_input(struct player *player);

#endif
