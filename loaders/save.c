// SPDX-License-Identifier: MIT
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/spelling.h"
#include "loaders/save.h"
#include "raster/canvas.h"

static bool (*const writers[])(struct save *save) = {
	[SCANOUT_IMAGE_PNG] = png_save,
	[SCANOUT_IMAGE_JPEG] = jpeg_save,
	[SCANOUT_IMAGE_PPM] = ppm_save,
};

bool scanout_image_type_of(const char *path, enum scanout_image_type *type,
			   struct scanout_error *error)
{
	static const struct {
		const char *extension;
		enum scanout_image_type type;
	} types[] = {
		{ ".png", SCANOUT_IMAGE_PNG },
		{ ".jpg", SCANOUT_IMAGE_JPEG },
		{ ".jpeg", SCANOUT_IMAGE_JPEG },
		{ ".ppm", SCANOUT_IMAGE_PPM },
	};
	const char *extension = strrchr(path, '.');

	for (size_t i = 0; extension && i < ARRAY_SIZE(types); i++)
		if (word_equals(extension, types[i].extension)) {
			*type = types[i].type;
			return true;
		}
	error_set(error, SCANOUT_ERROR_INVALID,
		  "cannot tell what to save it as; end the name in .png, .jpg or .ppm");
	return fail_at(error, "%s", path);
}

uint8_t *save_row(struct save *save, int y, bool with_alpha)
{
	struct scanout_blit_options options = { .crop = { 0, y, save->width, 1 } };
	const uint32_t *pixels = canvas_at(save->row, 0, 0);
	uint8_t *bytes = save->row->pixels;

	if (save->canvas->format == SCANOUT_FORMAT_XRGB8888 ||
	    (save->canvas->format == SCANOUT_FORMAT_ARGB8888 && with_alpha)) {
		pixels = canvas_at(save->canvas, 0, y);
	} else {
		scanout_canvas_clear(save->row, scanout_rgb(0, 0, 0));
		scanout_blit(save->row, save->canvas, 0, 0, &options, NULL);
	}
	for (int x = 0; x < save->width; x++) {
		uint32_t pixel = pixels[x];

		*bytes++ = (uint8_t)(pixel >> 16);
		*bytes++ = (uint8_t)(pixel >> 8);
		*bytes++ = (uint8_t)pixel;
		if (with_alpha)
			*bytes++ = (uint8_t)(pixel >> 24);
	}
	return save->row->pixels;
}

/* Takes the result of opening, whether that worked or not, and closes it. */
static bool write_and_close(const struct scanout_canvas *canvas, int fd,
			    enum scanout_image_type type, struct scanout_error *error)
{
	struct save save = {
		.file = fd < 0 ? NULL : fdopen(fd, "wb"),
		.error = error,
		.canvas = canvas,
		.width = canvas->bounds.width,
		.height = canvas->bounds.height,
	};
	char buffer[1 << 15];
	bool done;

	if (!save.file) {
		error_set_errno(error, errno, "cannot write it");
		if (fd >= 0)
			close(fd);
		return false;
	}
	setvbuf(save.file, buffer, _IOFBF, sizeof(buffer));
	save.row = scanout_canvas_create(save.width, 1, SCANOUT_FORMAT_XRGB8888, error);
	done = save.row && writers[type](&save);
	/* A full disk says more than the encoder's word for it. */
	if (ferror(save.file))
		done = fail_errno(error, errno, "cannot write it");
	if (fclose(save.file) && done)
		done = fail_errno(error, errno, "cannot write it");
	scanout_canvas_destroy(save.row);
	return done;
}

bool scanout_image_write(const struct scanout_canvas *canvas, int fd, enum scanout_image_type type,
			 struct scanout_error *error)
{
	if ((size_t)type >= ARRAY_SIZE(writers))
		return fail(error, SCANOUT_ERROR_INVALID, "%d is not a SCANOUT_IMAGE type", type);
	return write_and_close(canvas, fcntl(fd, F_DUPFD_CLOEXEC, 0), type, error);
}

/* Not mkstemp(): its mode 0600 could be widened only by reading the umask, which races. */
static int create_beside(const char *path, char *name, size_t size)
{
	int directory = (int)(basename(path) - path);

	for (unsigned attempt = 0;; attempt++) {
		int fd;

		snprintf(name, size, "%.*s.scanout-%d-%u", directory, path, getpid(), attempt);
		fd = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
		if (fd >= 0 || errno != EEXIST)
			return fd;
	}
}

static bool replace_file(const struct scanout_canvas *canvas, const char *path,
			 enum scanout_image_type type, struct scanout_error *error)
{
	char resolved[PATH_MAX], temporary[PATH_MAX + 32];
	struct stat old;
	bool exists = !stat(path, &old), done;
	int fd;

	/* A pipe or a device has nothing to lose, and must not be renamed over. */
	if (exists && !S_ISREG(old.st_mode))
		return write_and_close(canvas, open(path, O_WRONLY | O_CLOEXEC | O_NOCTTY), type,
				       error);
	if (realpath(path, resolved))
		path = resolved;
	if (exists && access(path, W_OK))
		return fail_errno(error, errno, "cannot write it");

	fd = create_beside(path, temporary, sizeof(temporary));
	if (fd >= 0 && exists)
		fchmod(fd, old.st_mode & 0777);
	done = write_and_close(canvas, fd, type, error) &&
	       (!rename(temporary, path) || fail_errno(error, errno, "cannot replace it"));
	if (!done && fd >= 0)
		unlink(temporary);
	return done;
}

bool scanout_image_save(const struct scanout_canvas *canvas, const char *path,
			struct scanout_error *error)
{
	enum scanout_image_type type;

	return scanout_image_type_of(path, &type, error) &&
	       (replace_file(canvas, path, type, error) || fail_at(error, "%s", path));
}
