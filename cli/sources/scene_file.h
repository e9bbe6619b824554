/* SPDX-License-Identifier: MIT */
/* The source of the run's one scene. With --watch it reads the scene again whenever it is saved. */
#ifndef CLI_SOURCES_SCENE_FILE_H
#define CLI_SOURCES_SCENE_FILE_H

#include "cli/run/runner.h"

/*
 * Set the first three members. With `how.is_pattern` the scene becomes the runner's pattern;
 * otherwise it is shown.
 */
struct scene_file {
	const char *path;
	struct scanout_slide_options how;
	bool is_watched;

	struct source source;
	struct scanout_slide *slide; /* the latest that was asked for, until it has loaded */
	struct watch *watch;
	struct stamp stamp; /* of the version that was last tried */
	int64_t failing_since, retry_at;
	uint64_t document_count; /* the runner's, when it was last tried */
	/* How the scene failed with data, while it is retried without. */
	struct scanout_error data_fault;
	bool has_loaded, awaits_data;
};

void scene_file_add(struct runner *runner, struct scene_file *file);

/* Reads a scene. If it is watched, fails with SCANOUT_ERROR_BUSY when the file is empty or changes
 * meanwhile. */
struct scanout_scene *scene_file_read(const char *path, bool is_watched,
				      const struct scanout_scene_options *options,
				      struct scanout_error *error);

#endif
