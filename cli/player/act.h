/* SPDX-License-Identifier: MIT */
/*
 * An act is a scene with a view for each output: all that the player needs to show it. One can be
 * made ready on another thread, and so replace the last with no pause, or fail without a trace.
 */
#ifndef CLI_PLAYER_ACT_H
#define CLI_PLAYER_ACT_H

#include "cli/options.h"

#define CONNECTOR_NAME_SIZE 64

struct act_view {
	struct act_view *next;
	const struct scanout_output *output; /* only compared, so that it may have gone */
	struct scanout_screen screen;
	char connector[CONNECTOR_NAME_SIZE];
	struct scanout_view *view;
	uint64_t revision, ticket; /* the scene's and the player's, at its last frame */
};

struct act {
	struct scanout_scene *scene; /* the creator sets it, and the act destroys it */
	struct scanout_scene_options scene_options; /* to create it with */
	struct act_view *views;
	bool may_vanish; /* its picture is from a watched folder, where losing it is no failure */

	char connector[CONNECTOR_NAME_SIZE]; /* the only output that it is for; or "" */
	struct act *next;
	int64_t started;

	struct scanout_error warning; /* the first that its pictures gave */
	bool warned;
};

struct act *act_create(const struct options *options, struct scanout_error *error);
void act_destroy(struct act *act);

/* An act with the scene in this file. */
struct act *act_load(const struct options *options, const char *path, struct scanout_error *error);

/* Gives the act a scene of the command's own. `variables` are names and values, then NULL. */
bool act_script(struct act *act, const char *text, const char *const *variables,
		struct scanout_error *error);
/* Adds statements to its scene. */
bool act_append(struct act *act, const char *text, struct scanout_error *error);
/* Gives it a scene of one picture, centred as the options say, or else by `fit`. */
bool act_picture(struct act *act, const struct options *options, const char *path,
		 enum scanout_fit fit, struct scanout_error *error);
bool act_set(struct act *act, const char *const *variables, struct scanout_error *error);

bool is_named_like_a_picture(const char *path);

bool act_is_for(const struct act *act, const struct scanout_output *output);

/* Adds a view for the output if there is none, and notes what the output is like now. */
struct act_view *act_view_for(struct act *act, const struct scanout_output *output,
			      struct scanout_error *error);
struct act_view *act_find_view(const struct act *act, const struct scanout_output *output);
void act_forget(struct act *act, const struct scanout_output *output);

/* Lays out every view, which is when pictures are decoded. It does not touch the display. */
bool act_prepare(struct act *act, struct scanout_error *error);

#endif
