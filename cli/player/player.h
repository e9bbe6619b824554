/* SPDX-License-Identifier: MIT */
/* Keeps a scene on a display, or saves it for -o. */
#ifndef CLI_PLAYER_PLAYER_H
#define CLI_PLAYER_PLAYER_H

#include "cli/player/act.h"
#include "cli/player/loop.h"

struct player {
	const struct options *options;
	struct loop loop;
	struct scanout_display *display;
	struct watch display_watch, duration_watch, frame_watch;

	struct act *act;
	struct act *leaving; /* while it fades out */
	bool act_shown;	     /* with its fade over */
	bool has_shown, stopped, failed;
	struct scanout_error last_trouble;

	/* The verb's own, all optional. A key that `on_key` does not take may still be q. */
	bool (*on_key)(void *context, uint32_t key);
	void (*on_shown)(void *context);
	void *context;
};

/* Nothing on screen changes yet. A failure has been reported. Close it either way, or when all
 * zero. */
bool player_open(struct player *player, const struct options *options);
void player_close(struct player *player);

/* Gives an act a view for each output there is now, ahead of act_prepare(). */
bool player_cast(const struct player *player, struct act *act, struct scanout_error *error);

/* Takes over the act. It fades in over the last one if --fade says so. */
void player_play(struct player *player, struct act *act);

/* Until q, a signal, --duration or player_stop(). A failure has been reported. */
bool player_run(struct player *player);
void player_stop(struct player *player);

/* All of the above, for an act that never changes. */
bool player_perform(const struct options *options, struct act *act);

/* For -o: writes the file now. A failure has been reported, and stops the player. */
bool player_save(struct player *player);

/*
 * Something is wrong with the input. With a picture on screen that is no reason to lose it, so the
 * player goes on, and fails at the end. Otherwise it stops.
 */
void player_trouble(struct player *player, const struct scanout_error *error);

/* Reports it, unless it was the last thing reported. */
void player_warn(struct player *player, const struct scanout_error *error);

/* No more input will come. That ends a run that has had trouble, and saves and ends one with -o. */
void player_end_input(struct player *player);

#endif
