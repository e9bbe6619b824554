/* SPDX-License-Identifier: MIT */
#ifndef CLI_COMMON_OPTIONS_H
#define CLI_COMMON_OPTIONS_H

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
	OPTIONS_CHECK = 1 << 10,
	OPTIONS_DATA = 1 << 11,
	OPTIONS_TERMINAL = 1 << 12,
};

#define MAX_SET_OPTIONS 1000
/* The splash adds a few. */
#define MAX_OWN_VARIABLES 8

/* How pictures are shown. The words are checked, NULL unless given, and end up in a scene. */
struct look {
	const char *background, *fit, *filter;
	bool ignore_profiles;
	const char *output; /* the file of -o, which no scene may read */
};

/* When -o saves. */
enum saving {
	SAVE_NEVER,
	SAVE_ONE_SHOT, /* one frame is rendered, with no runner */
	SAVE_AT_END,
	SAVE_EACH_FRAME,
};

/* Where the picture goes, and for how long. */
struct target {
	struct scanout_display_options display;
	const char *output; /* the file of -o */
	enum saving saving;
	double duration; /* seconds; negative for no limit */
	double fade;
	double time; /* This is the moment that -o shows, or negative for that of `duration`. */
	int threads;
	bool keys, listen, events;
	const char *data;						/* the file of --data */
	const char *variables[MAX_SET_OPTIONS + MAX_OWN_VARIABLES + 1]; /* NAME=VALUE, then NULL */
	size_t variable_count;
};

struct slideshow {
	const char *list, *scene, *stream;
	double interval; /* seconds; negative for none */
	bool shuffle, once, recursive;
};

struct splash_options {
	const char *config, *end, *shutdown;
	double timeout;
	bool release, initramfs, plymouth, needs;
};

/* Only a verb sees the whole of this, and hands each part to the code that needs it. */
struct options {
	/* What was parsed, so that it can be parsed again over other defaults. */
	unsigned groups;
	int argc;
	char **argv;

	char **operands;
	int operand_count;
	bool help, json, report, watch, check, sized;

	struct target target;
	struct look look;
	struct slideshow slideshow;
	struct splash_options splash;
	struct scanout_error problem;
};

void options_init(struct options *options);

/* argv[0] is the verb. A failure is wrong usage, and has been reported. */
bool options_parse(struct options *options, unsigned groups, int argc, char **argv);

/* One option by its long name. On failure nothing changes, and `problem` says why. */
bool options_set(struct options *options, const char *name, const char *value);

void options_print_help(unsigned groups);

const char *fit_name(enum scanout_fit fit);
enum scanout_fit look_fit(const struct look *look);

/* What --set gave the variable; or NULL. */
const char *target_variable(const struct target *target, const char *name);

#endif
