// SPDX-License-Identifier: MIT
/* The command's entry point: the table of verbs, their help, and dispatch. */
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <malloc.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/path.h"
#include "base/stamp.h"
#include "cli/common/report.h"
#include "cli/common/save.h"
#include "cli/verbs.h"

/* clang-format off */
static const struct verb {
	const char *name;
	const char *operands;
	int fewest, most;
	unsigned groups;
	bool (*run)(const struct options *options);
	const char *summary;
	const char *examples[2];
	bool (*check)(const struct options *options); /* extra usage checks */
	void (*explain)(void);			      /* prints extra help */
	int (*run_for_status)(const struct options *options); /* in place of `run` */
} verbs[] = {
	{ "show", "FILE|DIR...", 1, INT_MAX,
	  OPTIONS_PLAYER | OPTIONS_PICTURE | OPTIONS_SLIDES | OPTIONS_SCENE | OPTIONS_DATA |
	  OPTIONS_WATCH | OPTIONS_LISTEN, run_show,
	  .summary = "show pictures; - is standard input",
	  .examples = { "photo.jpg", "~/photos --recursive --shuffle --interval 10 --fade 1" } },
	{ "draw", "SCENE", 1, 1,
	  OPTIONS_PLAYER | OPTIONS_SCENE | OPTIONS_DATA | OPTIONS_WATCH | OPTIONS_CHECK |
	  OPTIONS_LISTEN, run_draw,
	  .summary = "draw a scene; - is standard input",
	  .examples = { "menu.scene --watch", "menu.scene --set special=Soup -o menu.png" } },
	{ "terminal", "[-- COMMAND...]", 0, INT_MAX,
	  OPTIONS_PLAYER | OPTIONS_TERMINAL | OPTIONS_SCENE | OPTIONS_DATA | OPTIONS_WATCH |
	  OPTIONS_LISTEN,
	  .summary = "show what a command prints, or standard input",
	  .examples = { "-- htop", "--scene log.scene <build.log" },
	  .check = check_terminal, .run_for_status = run_terminal },
	{ "testcard", "", 0, 0, OPTIONS_PLAYER | OPTIONS_LISTEN, run_testcard,
	  .summary = "show a test card, for bringing up a panel",
	  .examples = { "--rotate 90", "--size 800x480 -o card.png" } },
	{ "splash", "[SCENE|PICTURE]", 0, 1,
	  OPTIONS_PLAYER | OPTIONS_PICTURE | OPTIONS_SCENE | OPTIONS_SPLASH, run_splash,
	  .summary = "be the boot splash",
	  .examples = { "logo.png --set progress=60 -o preview.png", "logo.png --end standby" } },
	{ "ctl", "VERB [ARG...]", 1, INT_MAX, OPTIONS_CONTROL, run_ctl,
	  .summary = "control the splash, or a scanout run with --listen",
	  .examples = { "progress 40", "load closed.png --fade 1" },
	  .check = check_ctl, .explain = explain_ctl },
	{ "info", "", 0, 0, OPTIONS_DEVICE | OPTIONS_INFO, run_info,
	  .summary = "list the cards, connectors and modes",
	  .examples = { "--json", "--device /dev/dri/card0 --report" } },
	{ "grab", "FILE", 1, 1, OPTIONS_DEVICE, run_grab,
	  .summary = "save what is on screen; - is standard output",
	  .examples = { "screen.png", "--connector HDMI-A-1 screen.jpg" } },
	{ "prerender", "FILE COPY", 2, 2, 0, run_prerender,
	  .summary = "save a copy of a picture that needs no converter",
	  .examples = { "logo.svg logo.png", "photo.heic copies/" } },
};
/* clang-format on */

static void print_verbs(FILE *file)
{
	fputs("Usage: scanout VERB [OPTION...]\n"
	      "Draws straight into a Linux display's memory, with no X or Wayland.\n\n",
	      file);
	for (const struct verb *verb = verbs; verb < verbs + ARRAY_SIZE(verbs); verb++)
		fprintf(file, "  %s %-*s %s\n", verb->name, 24 - (int)strlen(verb->name),
			verb->operands, verb->summary);
	fputs("  plymouth VERB [ARG...]    be Plymouth's client, as under the name plymouth\n",
	      file);
	fputs("\n'scanout help VERB' lists a verb's options.\n"
	      "'scanout --version' prints the version.\n",
	      file);
}

static void print_verb_help(const struct verb *verb)
{
	printf("Usage: scanout %s%s%s%s\n%s\n", verb->name, verb->groups ? " [OPTION...]" : "",
	       *verb->operands ? " " : "", verb->operands, verb->summary);
	if (verb->explain)
		verb->explain();
	options_print_help(verb->groups);
	puts("\nExamples:");
	for (size_t i = 0; i < ARRAY_SIZE(verb->examples); i++)
		printf("  scanout %s %s\n", verb->name, verb->examples[i]);
}

/* Refuses -o if it names an input. Files in a folder, list or scene are checked when found. */
static bool spares_its_inputs(const struct options *options)
{
	const char *named[] = { options->slideshow.list, options->slideshow.scene,
				options->slideshow.stream, options->splash.config,
				options->target.data };
	struct scanout_error error;

	for (size_t i = 0; i < ARRAY_SIZE(named) + (size_t)options->operand_count; i++) {
		const char *path =
			i < ARRAY_SIZE(named) ? named[i] : options->operands[i - ARRAY_SIZE(named)];

		if (path && !check_is_not_output(strcmp(path, "-") ? path : "/dev/stdin",
						 save_path(options->target.output), &error))
			return report_error(&error);
	}
	return true;
}

static int run_verb(const struct verb *verb, const struct options *options)
{
	if (options->help) {
		print_verb_help(verb);
		return EXIT_SUCCESS;
	}
	if (options->operand_count < verb->fewest && !options->slideshow.list &&
	    !options->slideshow.stream) {
		report("%s needs %s; see 'scanout %s --help'", verb->name, verb->operands,
		       verb->name);
		return EXIT_USAGE;
	}
	if (options->operand_count > verb->most) {
		report("'%s' is an argument too many; see 'scanout %s --help'",
		       options->operands[verb->most], verb->name);
		return EXIT_USAGE;
	}
	if (verb->check && !verb->check(options))
		return EXIT_USAGE;
	if (!spares_its_inputs(options))
		return EXIT_FAILURE;
	if (verb->run_for_status)
		return verb->run_for_status(options);
	return verb->run(options) ? EXIT_SUCCESS : EXIT_FAILURE;
}

static int run(int argc, char **argv)
{
	if (argc && !strcmp(base_name(argv[0]), "plymouth"))
		return run_plymouth(argc, argv);
	if (argc > 2 && !strcmp(argv[1], "help") && strcmp(argv[2], "help") != 0) {
		static char flag[] = "--help";

		argv[1] = argv[2];
		argv[2] = flag;
	}
	if (argc > 1 && !strcmp(argv[1], "plymouth"))
		return run_plymouth(argc - 1, argv + 1);
	if (argc < 2) {
		print_verbs(stderr);
		return EXIT_USAGE;
	}
	if (!strcmp(argv[1], "--help") || !strcmp(argv[1], "-h") || !strcmp(argv[1], "help")) {
		print_verbs(stdout);
		puts("\nExamples:\n  scanout show photo.jpg\n  scanout testcard -o card.png");
		return EXIT_SUCCESS;
	}
	if (!strcmp(argv[1], "--version")) {
		printf("scanout %s (%s)\n", scanout_version(), scanout_cpu_path());
		return EXIT_SUCCESS;
	}
	for (const struct verb *verb = verbs; verb < verbs + ARRAY_SIZE(verbs); verb++) {
		/* Static, since a loader thread may read the options until exit. */
		static struct options options;

		if (strcmp(argv[1], verb->name) != 0)
			continue;
		options_init(&options);
		if (!options_parse(&options, verb->groups, argc - 1, argv + 1))
			return EXIT_USAGE;
		return run_verb(verb, &options);
	}
	report("'%.80s' is not a verb; one such as show or draw comes first (see 'scanout --help')",
	       argv[1]);
	return EXIT_USAGE;
}

/* Otherwise the card could be opened as standard error, and be sent our messages. */
static void fill_closed_descriptors(void)
{
	for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
		if (fcntl(fd, F_GETFD) < 0 && open("/dev/null", O_RDWR) < 0)
			return;
}

int main(int argc, char **argv)
{
	int status;

	fill_closed_descriptors();
	/* A closed pipe must not kill the process before the console is restored. */
	signal(SIGPIPE, SIG_IGN);
	/* Exceeding RLIMIT_FSIZE is then an ordinary write error. */
	signal(SIGXFSZ, SIG_IGN);
#ifdef __GLIBC__
	/* By default malloc holds on to freed pictures, and makes an arena per loader thread. */
	mallopt(M_MMAP_THRESHOLD, 256 << 10);
	mallopt(M_ARENA_MAX, 1);
#endif
	status = run(argc, argv);
	if (fflush(stdout) && !status) {
		report("standard output: %s", strerror(errno));
		status = EXIT_FAILURE;
	}
#ifndef __GLIBC__
	/* musl's exit() waits for every stream, even one whose thread hangs on a pipe. */
	_exit(status);
#endif
	return status;
}
