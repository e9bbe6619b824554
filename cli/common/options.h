/* SPDX-License-Identifier: MIT */
/* The command line, parsed and checked. */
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
/* Room for the variables that the splash adds. */
#define MAX_OWN_VARIABLES 8

/* How pictures are shown. The words are checked, NULL unless given, and end up in a scene. */
struct look {
	const char *background, *fit, *filter;
	bool ignore_profiles, live_sets;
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
	double time; /* the moment that -o shows; if negative, `duration` */
	int threads;
	bool keys, listen, events;
	const char *data; /* the file of --data */
	/* NAME=VALUE, then NULL. */
	const char *variables[MAX_SET_OPTIONS + MAX_OWN_VARIABLES + 1];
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

/* The whole command line. A verb hands each part to the code that needs it. */
struct options {
	/* Kept so that the splash can parse the arguments again, over its settings. */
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

/* argv[0] is the verb. Reports wrong usage, and returns false for it. */
bool options_parse(struct options *options, unsigned groups, int argc, char **argv);

/* Sets one option by its long name. On failure only `problem` changes, to say why. */
bool options_set(struct options *options, const char *name, const char *value);

/* Prints the options of a verb with these groups: its own, then the shared display options. */
void options_print_help(unsigned groups);

const char *fit_name(enum scanout_fit fit);
enum scanout_fit look_fit(const struct look *look);

/* Returns the last value that --set gave the variable, or NULL. */
const char *target_variable(const struct target *target, const char *name);

#endif
