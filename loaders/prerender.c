// SPDX-License-Identifier: MIT
/* Makes a copy of a picture that can be shown where there is no converter. */
#include <errno.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>

#include "base/error.h"
#include "base/path.h"
#include "base/stamp.h"
#include "loaders/image.h"
#include "loaders/write.h"

#define STAND_IN_SIDE 1920

static bool save_rendered(struct scanout_image *image, const char *target,
			  enum scanout_image_type type, struct scanout_error *error)
{
	int width = scanout_image_width(image), height = scanout_image_height(image);
	/* Only a PNG has a place to record its density. */
	int density = image_is_scalable(image) && type == SCANOUT_IMAGE_PNG
			      ? MIN((STAND_IN_SIDE - 1) / MAX(width, height) + 1, UINT8_MAX)
			      : 1;
	struct scanout_image_options options = { .width = width * density,
						 .height = height * density };
	struct scanout_canvas *canvas = scanout_image_read(image, &options, error);
	struct save save = { canvas, type, (uint8_t)density, .error = error };
	bool done = canvas && (replace_file(save, target) || fail_in(error, target));

	scanout_canvas_destroy(canvas);
	return done;
}

static bool save_copy(const char *path, const char *target, struct scanout_error *error)
{
	struct save save = { .original = fopen(path, "rbe"), .error = error };
	bool done;

	if (!save.original)
		return fail_errno(error, errno, "%s: cannot open it", path);
	done = replace_file(save, target) || fail_in(error, target);
	fclose(save.original);
	return done;
}

static bool check_is_free(const char *target, struct scanout_error *error)
{
	struct stat status;

	return lstat(target, &status) ||
	       fail(error, SCANOUT_ERROR_INVALID,
		    "%.400s: it is there already, and would be lost; remove it, or name another",
		    target);
}

/* The copy keeps the file's name, so that a scene finds it. What is no picture is copied too. */
static bool copy_into(const char *path, const char *folder, struct scanout_error *error)
{
	struct scanout_error cause;
	struct scanout_image *image;
	char target[PATH_MAX];
	bool done;

	if (snprintf(target, sizeof(target), "%s/%s", folder, base_name(path)) >= PATH_MAX)
		return fail_errno(error, ENAMETOOLONG, "%.80s...", folder);
	if (!check_is_free(target, error))
		return false;
	image = scanout_image_open(path, &cause);
	if (!image && cause.code != SCANOUT_ERROR_NOT_PICTURE)
		return fail(error, cause.code, "%s", cause.message);
	done = image && image_needs_converter(image)
		       ? save_rendered(image, target, SCANOUT_IMAGE_PNG, error)
		       : save_copy(path, target, error);
	scanout_image_close(image);
	return done;
}

/* `prerender *.png` may name two originals, so the target is not overwritten in that case. */
static bool copy_as(struct scanout_image *image, const char *path, const char *target,
		    enum scanout_image_type type, struct scanout_error *error)
{
	if (!image_needs_converter(image) && !check_is_free(target, error))
		return false;
	return image_is_of_type(image, type) ? save_copy(path, target, error)
					     : save_rendered(image, target, type, error);
}

bool scanout_image_prerender(const char *path, const char *target, struct scanout_error *error)
{
	struct scanout_image *image;
	enum scanout_image_type type;
	struct stat status;
	bool done;

	if (!stat(target, &status) && S_ISDIR(status.st_mode))
		return copy_into(path, target, error);
	if (!check_is_not_output(path, target, error) ||
	    !scanout_image_type_of(target, &type, error))
		return false;
	image = scanout_image_open(path, error);
	done = image && copy_as(image, path, target, type, error);
	scanout_image_close(image);
	return done;
}
