// SPDX-License-Identifier: MIT
/* `scanout terminal`: shows what a command prints, or standard input. */
#include <unistd.h>

#include "cli/common/report.h"
#include "cli/common/scenes.h"
#include "cli/run/run.h"
#include "cli/sources/data.h"
#include "cli/sources/scene_file.h"
#include "cli/sources/terminal.h"
#include "cli/verbs.h"

static const char whole_screen[] = "set background black\n"
				   "background ${background}\n"
				   "terminal 0 0 100% 100% size=${size} columns=${columns} "
				   "rows=${rows} font=${font} color=${color}\n";

static struct scanout_scene *make_scene(void *context, const char *path,
					const struct scanout_scene_options *usual,
					struct scanout_error *error)
{
	const struct options *options = context;
	struct scanout_scene_options changed = look_options(&options->look, usual);
	struct scanout_scene *scene;

	if (options->slideshow.scene)
		return scene_file_read(path, options->watch, &changed, error);
	scene = scanout_scene_create(NULL, &changed, error);
	return scene_if(scene && scene_append(scene, whole_screen, error), scene);
}

bool check_terminal(const struct options *options)
{
	return options->operand_count || !isatty(STDIN_FILENO) ||
	       report("standard input is a terminal; pipe text in, or name a command after --");
}

int run_terminal(const struct options *options)
{
	const char *scene = options->slideshow.scene;
	struct scene_file file = { scene ? scene : "the terminal", loading_by(make_scene, options),
				   .is_watched = options->watch };
	struct terminal_source terminal;
	struct scanout_error error;
	struct runner runner;
	struct data data;
	bool done;

	if (!WITH_TERMINAL) {
		fail_left_out(&error, "the terminal", "TERMINAL");
		report_error(&error);
		return EXIT_FAILURE;
	}
	run_init(&runner, &options->target, &options->look);
	if (!terminal_add(&runner, &terminal, file.path,
			  options->operand_count ? options->operands : NULL) ||
	    !data_add(&runner, &data))
		return EXIT_FAILURE;
	scene_file_add(&runner, &file);
	done = run_to_end(&runner);
	return terminal.command.status ? terminal.command.status
	       : done		       ? EXIT_SUCCESS
				       : EXIT_FAILURE;
}
