// SPDX-License-Identifier: MIT
#include <string.h>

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

bool run_draw(const struct options *options)
{
	const struct target *target = &options->target;
	struct scanout_slide_options how = loading_with(&options->look);
	const char *path = options->operands[0];

	if (!strcmp(path, "-"))
		return draw_piped(target, &options->look);
	if (options->watch)
		return draw_watched(target, &options->look, path);
	how.make = make_scene;
	return target->output ? still_render(target, path, &how)
			      : control_play(target, &options->look, path, &how, NULL);
}
