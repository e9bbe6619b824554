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
	struct callback ready;	  /* timer, in case no first frame comes */
	struct callback stand_in; /* timer, in case the theme is slow to load */
	bool is_ready, has_had_output;

	struct status status;
	struct splash_commands commands;
	struct manager manager;
	struct prompt prompt;
	struct plymouth plymouth;
	struct fifo *fifo;
	struct passwords *passwords;
};

/* Separate from splash_run() for the fuzzer, which drives the runner itself. */
void splash_init(struct splash *splash, const struct config *config);
/* Reports its own failure. */
bool splash_run(const struct config *config);

#endif
