// SPDX-License-Identifier: MIT
/* Splits input into lines, however it is chunked and whichever newlines it uses. */
#include <errno.h>
#include <stdio.h>

#include "base/error.h"
#include "scene/parse.h"

static bool end_line(struct scanout_scene *scene, struct scanout_error *error)
{
	bool done;

	scene->line_text[scene->line_length] = '\0';
	done = scene->dropping_line || parse_line(scene, scene->line_text, error) ||
	       scene_fail_at(scene, scene->line, error);
	scene->dropping_line = false;
	scene->line_length = 0;
	scene->line++;
	return done;
}

static bool add_byte(struct scanout_scene *scene, char byte, struct scanout_error *error)
{
	/* No UTF-8 starts with a continuation byte, but a PNG does. */
	if (!byte || (!scene->line_length && (byte & 0xc0) == 0x80))
		return fail(
			error, SCANOUT_ERROR_INVALID,
			"this is not UTF-8 text (a picture, or UTF-16?); save a scene as UTF-8");
	if (scene->line_length == SCANOUT_MAX_LINE)
		return fail(error, SCANOUT_ERROR_LIMIT,
			    "the line is over the limit of %d KiB; split it",
			    SCANOUT_MAX_LINE / 1024);
	scene->line_text[scene->line_length++] = byte;
	return true;
}

bool scanout_scene_feed(struct scanout_scene *scene, const char *text, size_t size,
			struct scanout_error *error)
{
	bool done = true;

	/* After a failure the lines are still counted, so that later errors name the right one. */
	for (size_t i = 0; i < size; i++) {
		bool ends_crlf = scene->after_cr && text[i] == '\n';

		scene->after_cr = text[i] == '\r';
		if (ends_crlf)
			continue;
		scene->dropping_line |= !done;
		if (text[i] == '\n' || text[i] == '\r') {
			done &= end_line(scene, error);
		} else if (!scene->dropping_line && !add_byte(scene, text[i], error)) {
			scene->dropping_line = true;
			done = scene_fail_at(scene, scene->line, error);
		}
	}
	return done;
}

bool scanout_scene_finish(struct scanout_scene *scene, struct scanout_error *error)
{
	if ((scene->line_length || scene->dropping_line) && !end_line(scene, error))
		return false;
	if (!parse_finish(scene, error))
		return false;
	scene_present(scene);
	return true;
}

static bool feed_file(struct scanout_scene *scene, FILE *file, struct scanout_error *error)
{
	char text[BUFSIZ];
	size_t size;

	scene->whole_file = true;
	while ((size = fread(text, 1, sizeof(text), file)))
		if (!scanout_scene_feed(scene, text, size, error))
			return false;
	if (ferror(file))
		return fail_errno(error, errno, "%s: cannot read it", scene->name);
	return scanout_scene_finish(scene, error);
}

struct scanout_scene *scanout_scene_load(const char *path,
					 const struct scanout_scene_options *options,
					 struct scanout_error *error)
{
	FILE *file = fopen(path, "re");
	struct scanout_scene *scene;

	if (!file) {
		error_set_errno(error, errno, "%s: cannot open it", path);
		return NULL;
	}
	scene = scanout_scene_create(path, options, error);
	if (scene && !feed_file(scene, file, error)) {
		scanout_scene_destroy(scene);
		scene = NULL;
	}
	if (scene) {
		scene->whole_file = false;
		scene->words.filled_bytes = 0;
	}
	fclose(file);
	return scene;
}
