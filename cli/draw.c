// SPDX-License-Identifier: MIT
/* `scanout draw`: shows, saves or checks a scene from a file or a pipe. */
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/common/contents.h"
#include "cli/common/report.h"
#include "cli/common/scenes.h"
#include "cli/common/still.h"
#include "cli/run/run.h"
#include "cli/sources/data.h"
#include "cli/sources/scene_file.h"
#include "cli/sources/scene_pipe.h"
#include "cli/verbs.h"

static struct scanout_scene *make_scene(void *context, const char *path,
					const struct scanout_scene_options *usual,
					struct scanout_error *error)
{
	const struct options *options = context;
	struct scanout_scene_options changed = look_options(&options->look, usual);
	double duration = options->target.duration;

	if (!strcmp(path, "-"))
		return scene_pipe_read(&changed, duration < 0 ? NEVER : clock_after(duration),
				       error);
	return scene_file_read(path, options->watch, &changed, error);
}

static bool check_scene(const struct target *target, const char *path)
{
	const struct scanout_display_options *display = &target->display;
	struct scanout_scene_options options = { .accept_partial = true,
						 .report = report_for_scene };
	struct scanout_screen screen = { display->width ? display->width : 1920,
					 display->height ? display->height : 1080,
					 .grays = display->grays };
	struct contents text = { 0 };
	struct scanout_error error;
	struct given given;
	bool is_sound =
		(given_init(&given, target, NEVER, &error) && contents_read(&text, path, &error)) ||
		report_error(&error);

	options.variables = given.variables;
	options.warn_unset = target->data;
	is_sound = is_sound &&
		   scanout_scene_check(input_name(path), text.bytes, text.size, &options, &screen);
	given_finish(&given);
	free(text.bytes);
	return is_sound;
}

/* Only a regular file is opened, since a pipe cannot be read twice. */
static bool is_picture(const char *path)
{
	struct stat status;
	struct scanout_image *image =
		strcmp(path, "-") != 0 && !stat(path, &status) && S_ISREG(status.st_mode)
			? scanout_image_open(path, NULL)
			: NULL;
	bool is_one = image;

	scanout_image_close(image);
	return is_one;
}

bool run_draw(const struct options *options)
{
	const struct target *target = &options->target;
	const char *path = options->operands[0];
	struct scene_file file = { path, loading_by(make_scene, options),
				   .is_watched = options->watch };
	struct scene_pipe pipe = { 0 };
	bool is_piped = !strcmp(path, "-");
	struct runner runner;
	struct data data;

	if (is_picture(path))
		return report("%s: this is a picture and not a scene; use 'scanout show' for it",
			      path);
	if (options->check)
		return check_scene(target, path);
	if (target->saving == SAVE_ONE_SHOT)
		return still_render(target, path, &file.how);
	if (is_piped && isatty(STDIN_FILENO))
		return report(PIPE_NAME " is a terminal; pipe a scene in, or name a file");
	run_init(&runner, target, &options->look);
	if (!data_add(&runner, &data))
		return false;
	if (is_piped)
		scene_pipe_add(&runner, &pipe, &options->look);
	else
		scene_file_add(&runner, &file);
	return run_to_end(&runner);
}
