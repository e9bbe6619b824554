// SPDX-License-Identifier: MIT
/* Opens a path as a scene. A picture gets a built-in scene that shows it. */
#include <string.h>
#include <sys/stat.h>

#include <scanout/image.h>
#include <scanout/scene.h>

#include "base/endings.h"
#include "base/error.h"

struct scanout_scene *scanout_scene_of_picture(const char *path,
					       const struct scanout_scene_options *options,
					       struct scanout_error *error)
{
	static const char text[] =
		"set scanout.background black\nset scanout.fit contain\nset scanout.size 100%x100%\n"
		"background ${scanout.background}\n"
		"image ${scanout.picture} 50%+${scanout.x} 50%+${scanout.y} anchor=center "
		"size=${scanout.size} fit=${scanout.fit} turn=${scanout.turn} "
		"filter=${scanout.filter}\n";
	struct scanout_scene *scene = scanout_scene_create(NULL, options, error);

	if (scene && scanout_scene_feed(scene, text, strlen(text), error) &&
	    scanout_scene_finish(scene, error) &&
	    scanout_scene_set(scene, "scanout.picture", path, error))
		return scene;
	scanout_scene_destroy(scene);
	return NULL;
}

struct scanout_scene *scanout_scene_open(const char *path,
					 const struct scanout_scene_options *options,
					 bool *is_picture, struct scanout_error *error)
{
	struct stat status = { 0 };
	struct scanout_scene *scene;
	struct scanout_image *image;
	struct scanout_error cause;

	/* The file is read twice, which rules out a pipe. */
	if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
		error_set(error, SCANOUT_ERROR_INVALID, "%s: not a file; name a scene or a picture",
			  path);
		return NULL;
	}
	image = scanout_image_open(path, &cause);
	if (is_picture)
		*is_picture = image;
	if (image) {
		scanout_image_close(image);
		return scanout_scene_of_picture(path, options, error);
	}
	/* An empty file would pass for a scene, but is surely a failed copy. */
	if (cause.code == SCANOUT_ERROR_NOT_PICTURE && status.st_size) {
		scene = scanout_scene_load(path, options, error);
		if (scene || !(is_named_as_picture(path) || is_named_as_media(path)))
			return scene;
	}
	error_copy(error, &cause);
	return NULL;
}
