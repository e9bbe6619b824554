// SPDX-License-Identifier: MIT
/* Prints the paths of the config file, the theme, and the files that the theme uses. */
#include "cli/splash/needs.h"

#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/common/report.h"

static int compare(const void *a, const void *b)
{
	return strcmp(a, b);
}

static void print_once(void *printed, const char *path)
{
	char *copy;

	if (tfind(path, printed, compare))
		return;
	puts(path);
	copy = strdup(path);
	if (copy && !tsearch(copy, printed, compare))
		free(copy);
}

bool needs_print(const struct config *config)
{
	struct scanout_scene_options options = { .variables = config->options.target.variables };
	struct scanout_scene *scene;
	struct scanout_error error;
	void *printed = NULL;
	bool is_picture, done;

	if (config->path)
		puts(config->path);
	if (!*config->theme)
		return true;
	print_once(&printed, config->theme);
	scene = scanout_scene_open(config->theme, &options, &is_picture, &error);
	done = scene &&
	       (is_picture || scanout_scene_list_needs(scene, print_once, &printed, &error));
	scanout_scene_destroy(scene);
	tdestroy(printed, free);
	return done || report_error(&error);
}
