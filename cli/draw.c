// SPDX-License-Identifier: MIT
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "cli/common/contents.h"
#include "cli/common/report.h"
#include "cli/common/scenes.h"
#include "cli/common/still.h"
#include "cli/control/commands.h"
#include "cli/drawing/piped.h"
#include "cli/drawing/watched.h"
#include "cli/verbs.h"

static struct scanout_scene *make_scene(void *look, const char *path,
					const struct scanout_scene_options *options,
					struct scanout_error *error)
{
	struct scanout_scene_options changed = look_options(look, options);

	return scanout_scene_load(path, &changed, error);
}

static bool check_scene(const struct target *target, const char *path)
{
	const struct scanout_display_options *display = &target->display;
	struct scanout_scene_options options = { target->variables, .accept_partial = true,
						 .warn = report_warning };
	struct scanout_screen screen = { display->width ? display->width : 1920,
					 display->height ? display->height : 1080,
					 .grays = display->grays };
	struct contents text = { 0 };
	struct scanout_error error;
	bool is_sound = contents_read(&text, path, &error)
				? scanout_scene_check(input_name(path), text.bytes, text.size,
						      &options, &screen)
				: report_error(&error);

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
	struct scanout_slide_options how = loading_with(&options->look);
	const char *path = options->operands[0];

	if (is_picture(path))
		return report("%s: this is a picture and not a scene; use 'scanout show' for it",
			      path);
	if (options->check)
		return check_scene(target, path);
	if (!strcmp(path, "-"))
		return draw_piped(target, &options->look);
	if (options->watch)
		return draw_watched(target, &options->look, path);
	how.make = make_scene;
	return target->output ? still_render(target, path, &how)
			      : control_play(target, &options->look, path, &how, NULL);
}
