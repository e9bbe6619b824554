// SPDX-License-Identifier: MIT
/* `scanout show`: sets up the sources for a slideshow or a stream of frames. */
#include "cli/run/run.h"
#include "cli/sources/data.h"
#include "cli/sources/first_picture.h"
#include "cli/sources/keys.h"
#include "cli/sources/scene_file.h"
#include "cli/sources/stream.h"
#include "cli/verbs.h"

bool run_show(const struct options *options)
{
	const char *scene = options->slideshow.scene;
	struct scene_file pattern = { scene ? scene : "the show", picture_pattern(options),
				      .is_watched = options->watch };
	struct runner runner;
	struct stream stream;
	struct viewer viewer;
	struct keys keys;
	struct data data;

	if (options->target.saving == SAVE_ONE_SHOT)
		return save_first_picture(options);
	run_init(&runner, &options->target, &options->look);
	if (!data_add(&runner, &data))
		return false;
	scene_file_add(&runner, &pattern);
	if (options->slideshow.stream)
		return stream_add(&runner, &stream, options) && run_to_end(&runner);
	viewer_add(&runner, &viewer, options);
	if (options->target.keys)
		keys_add(&runner, &keys, &viewer);
	return run_to_end(&runner);
}
