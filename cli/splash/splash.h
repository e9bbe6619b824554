/* SPDX-License-Identifier: MIT */
/* The boot splash. It owns the parts that feed it, and none of them knows of it. */
#ifndef CLI_SPLASH_SPLASH_H
#define CLI_SPLASH_SPLASH_H

#include "cli/splash/commands.h"
#include "cli/splash/manager.h"
#include "cli/splash/plymouth.h"
#include "cli/splash/theme.h"

struct splash {
	const struct config *config;
	struct runner runner;
	struct source source;
	struct machine machine;
	struct contents inherited; /* the variables of the splash before this one */
	struct scanout_slide *theme;
	enum theme_source theme_source;
	struct callback ready;	  /* for when no first frame comes */
	struct callback stand_in; /* for when the theme does not come */
	bool is_ready, has_had_output;

	struct status status;
	struct splash_commands commands;
	struct manager manager;
	struct prompt prompt;
	struct plymouth plymouth;
	struct fifo *fifo;
	struct passwords *passwords;
};

void splash_init(struct splash *splash, const struct config *config);
/* A failure has been reported. */
bool splash_run(const struct config *config);

#endif
