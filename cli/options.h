/* SPDX-License-Identifier: MIT */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include <scanout/scanout.h>

/* The sets of options that a verb can take. */
enum option_group {
	OPTIONS_DEVICE = 1 << 0,
	OPTIONS_PLAYER = 1 << 1,
	OPTIONS_PICTURE = 1 << 2,
	OPTIONS_SCENE = 1 << 3,
	OPTIONS_INFO = 1 << 4,
	OPTIONS_SLIDES = 1 << 5,
	OPTIONS_WATCH = 1 << 6,
	OPTIONS_LISTEN = 1 << 7,
	OPTIONS_SPLASH = 1 << 8,
	OPTIONS_CONTROL = 1 << 9,
};

#define MAX_SET_OPTIONS 1000

struct options {
	/* What was parsed, so that it can be parsed again over other defaults. */
	unsigned groups;
	int argc;
	char **argv;

	bool help, json;
	char **operands;
	int operand_count;

	struct scanout_display_options display;
	bool sized;
	double busy_seconds; /* how long to wait for a display that another program has */
	bool waits_behind;   /* and then to stand by for it */
	bool keys;
	const char *output;
	double duration; /* seconds; negative for no limit */

	/* Checked here, and NULL unless given. They end up in a scene, so they stay text. */
	const char *background, *fit, *filter;
	bool ignore_profiles;

	const char *list;
	double interval; /* seconds; negative for none */
	double fade;
	bool shuffle, once, watch, listen;

	const char *config, *end, *shutdown;
	double timeout;
	bool release, initramfs;

	const char *variables[MAX_SET_OPTIONS + 1]; /* NAME=VALUE, ending with NULL */
	size_t variable_count;
	struct scanout_error problem;
};

void options_init(struct options *options);

/* argv[0] is the verb. A failure is wrong usage, and has been reported. */
bool options_parse(struct options *options, unsigned groups, int argc, char **argv);

/* One option by its long name. On failure nothing changes, and `problem` says why. */
bool options_set(struct options *options, const char *name, const char *value);

void options_print_help(unsigned groups);

const char *fit_name(enum scanout_fit fit);
enum scanout_fit fit_or(const struct options *options, enum scanout_fit fallback);

#endif
