/* SPDX-License-Identifier: MIT */
/* Keeps a scene on a display, or saves it for -o. */
#ifndef CLI_PLAYER_PLAYER_H
#define CLI_PLAYER_PLAYER_H

#include "cli/player/act.h"
#include "cli/player/loop.h"

/* The requests that move a splash from state to state. */
enum order {
	ORDER_RELEASE,
	ORDER_FINISH,
	ORDER_CONSOLE,
	ORDER_LEND,
	ORDER_TAKE_BACK,
	ORDER_HAND_OVER,
};

/* What a verb adds to the player. All are optional, and are given the player's `context`. */
struct player_hooks {
	bool (*on_key)(void *context, uint32_t key); /* true takes it, so that q does not quit */
	void (*on_shown)(void *context);	     /* a new act is on screen */
	void (*on_outputs)(void *context);	     /* one has come, gone or changed its size */
	void (*on_successor)(void *context, bool has_come); /* in place of stopping */
	/* Adds to an act that is being loaded. */
	bool (*dress)(void *context, struct act *act, bool is_picture, struct scanout_error *error);
	/* For the control socket. */
	void (*on_set)(void *context, const char *name);
	void (*on_order)(void *context, enum order order);
	const char *(*name_state)(void *context);
};

struct setting {
	struct setting *next;
	const char *value;
	char name[];
};

struct player {
	const struct options *options;
	struct loop loop;
	struct scanout_display *display;
	struct watch display_watch, duration_watch, frame_watch;
	struct control *control;

	struct act *act;     /* for every output; then, by `next`, those for one alone */
	struct act *leaving; /* while it fades out */
	bool act_shown;	     /* with its fade over */
	struct setting *settings;
	uint64_t ticket; /* raising it asks every output for a frame, and marks that frame */
	bool has_shown, released, replaced, stopped, failed;
	struct scanout_error last_trouble;

	enum scanout_fit fit; /* for a picture that is loaded, unless the options say */
	struct player_hooks hooks;
	void *context;
};

/* Nothing on screen changes yet. A failure has been reported. Close it either way, or when all
 * zero. */
bool player_open(struct player *player, const struct options *options);
void player_close(struct player *player);

/* An act that is ready to play, from a scene or a picture, told apart by content. */
struct act *player_load(struct player *player, const char *path, const char *connector,
			struct scanout_error *error);

/* Gives an act the settings and a view for each output there is now, ahead of act_prepare(). */
bool player_cast(const struct player *player, struct act *act, struct scanout_error *error);

/* Takes over the act. It fades in over the last one if --fade says so. */
void player_play(struct player *player, struct act *act);

/* Until q, a signal, --duration or player_stop(). A failure has been reported. */
bool player_run(struct player *player);
void player_stop(struct player *player);

/* All of the above, for an act that never changes. */
bool player_perform(const struct options *options, struct act *act);

/* Lets another program have the display, and stops once that has shown a frame. */
void player_release(struct player *player);
bool player_reclaim(struct player *player);
/* Makes the scene as it is now reach the screen, even if the display has been released. */
void player_insist(struct player *player);
/* Frees the decoded pictures. The next frame decodes them again. */
void player_drop_views(struct player *player);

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

/* In settings.c. A value that the scene cannot use is refused, and the old one stays. */
bool player_set(struct player *player, const char *name, const char *value,
		struct scanout_error *error);
const char *player_get(struct player *player, const char *name);
/* What the scene has for it, from wherever; "" if it is not set. */
const char *player_shown_value(const struct player *player, const char *name);
bool player_apply_settings(const struct player *player, struct act *act,
			   struct scanout_error *error);
void player_forget_settings(struct player *player);
/* The command keeps the workings of its own scenes in scanout.* */
bool is_own_variable(const char *name);

#endif
