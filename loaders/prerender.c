// SPDX-License-Identifier: MIT
/* A PNG stands in for a picture that needs a converter, where there is none. */
#include "base/error.h"
#include "loaders/image.h"
#include "loaders/write.h"

#define STAND_IN_SIDE 1920

static bool save_stand_in(struct scanout_image *image, const char *target,
			  struct scanout_error *error)
{
	int width = scanout_image_width(image), height = scanout_image_height(image);
	int density = image_is_scalable(image)
			      ? MIN((STAND_IN_SIDE - 1) / MAX(width, height) + 1, UINT8_MAX)
			      : 1;
	struct scanout_image_options options = { .width = width * density,
						 .height = height * density };
	struct scanout_canvas *canvas = scanout_image_read(image, &options, error);
	struct save save = { canvas, SCANOUT_IMAGE_PNG, (uint8_t)density, .error = error };
	bool done = canvas && (replace_file(save, target) || fail_at(error, "%s", target));

	scanout_canvas_destroy(canvas);
	return done;
}

bool scanout_image_prerender(const char *path, const char *target, struct scanout_error *error)
{
	struct scanout_error cause;
	struct scanout_image *image = scanout_image_open(path, &cause);
	bool done = image ? !image_needs_converter(image) || save_stand_in(image, target, error)
			  : cause.code == SCANOUT_ERROR_NOT_PICTURE ||
				    fail(error, cause.code, "%s", cause.message);

	scanout_image_close(image);
	return done;
}
