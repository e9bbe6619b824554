/* SPDX-License-Identifier: MIT */
/* The scene that `show` keeps for its whole run, and the variables that put a picture in it. */
#ifndef CLI_SOURCES_PICTURE_H
#define CLI_SOURCES_PICTURE_H

#include <limits.h>

#include "cli/common/contents.h"
#include "cli/run/runner.h"

/* Numbers start at 1. */
struct position {
	size_t number, count;
};

/* The properties of a picture that become a scene's variables. */
struct picture {
	const char *path;      /* as the user knows it */
	char folder[PATH_MAX]; /* absolute; "" if it came through a pipe */
	char date[16];
	int width, height;
	struct position position;
	struct contents contents; /* if it came through a pipe */
	bool may_be_cut_off;
};

/* Returns the options that load the scene of --scene, or else one with just the picture. */
struct scanout_slide_options picture_pattern(const struct options *options);

/* Loads a variation of the runner's pattern. Takes ownership of the picture's contents. */
struct scanout_slide *picture_vary(struct runner *runner, const struct options *options,
				   struct picture *picture, struct scanout_error *error);
void picture_renumber(struct scanout_slide *slide, struct position position);

/* For the one-shot render. The scene borrows the picture's contents. */
struct scanout_scene *picture_make_scene(const struct options *options,
					 const struct picture *picture,
					 const struct scanout_scene_options *usual,
					 struct scanout_error *error);

/* A picture with no date of its own has its file's, and one from a pipe has today's. */
void picture_set_date(struct picture *picture, time_t time);

#endif
