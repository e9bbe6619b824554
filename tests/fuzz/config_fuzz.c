// SPDX-License-Identifier: MIT
/*
 * No splash.conf may cost the boot its picture: the built-in theme takes whatever the file gives.
 */
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "cli/splash/theme.h"
#include "tests/fuzz/fuzz.h"

static bool has_picture(const struct config *config)
{
	struct scanout_scene_options options = { .variables = config->options.target.variables };
	struct scanout_slide_options how = theme_loading(config, THEME_EMBLEM);
	struct scanout_scene *scene = how.make(how.context, "", &options, NULL);
	struct scanout_view *view = scene ? scanout_view_create(scene, NULL) : NULL;
	bool done = view &&
		    scanout_view_update(view, &(struct scanout_screen){ .width = 64, .height = 48 },
					NULL);

	scanout_view_destroy(view);
	scanout_scene_destroy(scene);
	return done;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	static char verb[] = "splash", device[] = "--device=memory", path[32];
	static struct options given;
	static struct config config;
	char *words[] = { verb, device, NULL };
	int file = memfd_create("splash.conf", 0);

	options_init(&given);
	if (write(file, data, size) != (ssize_t)size || !options_parse(&given, ~0U, 2, words))
		abort();
	snprintf(path, sizeof(path), "/proc/self/fd/%d", file);
	given.splash.config = path;
	config_read(&config, &given);
	if (!has_picture(&config))
		abort();
	free(config.file.bytes);
	free(config.occasion[0]);
	close(file);
	return 0;
}
