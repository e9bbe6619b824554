// SPDX-License-Identifier: MIT
/* The public image object: opens a file, reads it, and steps through its frames. */
#include "loaders/image.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "loaders/animation.h"
#include "loaders/formats.h"
#include "raster/blit.h"

struct scanout_image {
	FILE *file;
	int width, height;
	bool animated, scalable, needs_converter;
	char date[DATE_SIZE];
	/* The last load. It holds memory only while it has frames to come. */
	struct load load;
	struct scanout_canvas shape; /* Later frames need a canvas of this size and format. */
	char name[];
};

static void name_error(const char *name, struct scanout_error *error)
{
	if (name && *name)
		error_locate(error, name, 0);
}

static void release(struct load *load)
{
	animation_destroy(load->animation);
	load->animation = NULL;
	load_release(load);
}

/* Every load starts from nothing, since the file may have been rewritten in the meantime. */
static bool run_format(struct scanout_image *image, const struct scanout_image_options *options,
		       const struct scanout_blit_options *blit, struct scanout_error *error)
{
	struct load *load = &image->load;

	release(load);
	*load = (struct load){ .file = image->file,
			       .name = *image->name ? image->name : NULL,
			       .error = error,
			       .header_only = !options };
	if (options)
		load->options = *options;
	if (blit)
		load->blit = *blit;
	load->exact = blit_has_test(&load->blit) || load->blit.mode != SCANOUT_BLIT_BLEND ||
		      load->blit.filter != SCANOUT_FILTER_SMOOTH;
	if (format_load(load))
		return true;
	release(load);
	scanout_canvas_destroy(load->canvas);
	name_error(image->name, error);
	return false;
}

/* Takes ownership of `file`, even on failure. */
static struct scanout_image *open_stream(FILE *file, const char *name, struct scanout_error *error)
{
	size_t name_size = name ? strlen(name) + 1 : 1;
	struct scanout_image *image = file ? calloc(1, sizeof(*image) + name_size) : NULL;
	bool swaps;

	if (!image) {
		if (file)
			fclose(file);
		fail_memory(error);
		name_error(name, error);
		return NULL;
	}
	image->file = file;
	memcpy(image->name, name ? name : "", name_size);
	if (!run_format(image, NULL, NULL, error)) {
		scanout_image_close(image);
		return NULL;
	}
	swaps = rotation_swaps_sides(image->load.orientation.rotation);
	image->width = swaps ? image->load.height : image->load.width;
	image->height = swaps ? image->load.width : image->load.height;
	image->animated = image->load.frame_count > 1;
	image->scalable = image->load.is_scalable;
	image->needs_converter = image->load.needs_converter;
	memcpy(image->date, image->load.date, sizeof(image->date));
	return image;
}

static bool check_regular(int fd, struct scanout_error *error)
{
	struct stat status;

	if (fd < 0 || fstat(fd, &status))
		return fail_errno(error, errno, "cannot open it");
	if (S_ISDIR(status.st_mode))
		return fail_errno(error, EISDIR, "cannot read it");
	if (!S_ISREG(status.st_mode))
		return fail(error, SCANOUT_ERROR_NOT_PICTURE,
			    "this is a pipe or a device; save the picture to a file first");
	return true;
}

struct scanout_image *scanout_image_open(const char *path, struct scanout_error *error)
{
	/* Without O_NONBLOCK, a pipe with no writer would block for ever. */
	int fd = open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY | O_NONBLOCK);
	FILE *file;

	if (!check_regular(fd, error)) {
		if (fd >= 0)
			close(fd);
		name_error(path, error);
		return NULL;
	}
	file = fdopen(fd, "rb");
	if (!file)
		close(fd);
	return open_stream(file, path, error);
}

struct scanout_image *scanout_image_open_memory(const void *data, size_t size, const char *name,
						struct scanout_error *error)
{
	union {
		const void *readable;
		void *for_fmemopen;
	} bytes = { size ? data : "" };

	return open_stream(fmemopen(bytes.for_fmemopen, size, "rb"), name, error);
}

void scanout_image_close(struct scanout_image *image)
{
	if (!image)
		return;
	release(&image->load);
	fclose(image->file);
	free(image);
}

int scanout_image_width(const struct scanout_image *image)
{
	return image->width;
}

int scanout_image_height(const struct scanout_image *image)
{
	return image->height;
}

bool scanout_image_is_animated(const struct scanout_image *image)
{
	return image->animated;
}

const char *scanout_image_date(const struct scanout_image *image)
{
	return *image->date ? image->date : NULL;
}

bool image_is_scalable(const struct scanout_image *image)
{
	return image->scalable;
}

bool image_needs_converter(const struct scanout_image *image)
{
	return image->needs_converter;
}

bool image_is_of_type(const struct scanout_image *image, enum scanout_image_type type)
{
	const char *format = image->load.format_name;

	return (type == SCANOUT_IMAGE_PNG && !strcmp(format, "PNG")) ||
	       (type == SCANOUT_IMAGE_JPEG && !strcmp(format, "JPEG"));
}

int image_frame_count(const struct scanout_image *image)
{
	return image->load.frame_count;
}

int scanout_image_delay(const struct scanout_image *image)
{
	return animation_delay(image->load.animation);
}

int64_t image_skip_plays(struct scanout_image *image, int64_t milliseconds)
{
	return animation_skip_plays(image->load.animation, milliseconds);
}

static void finish_frame(struct scanout_image *image)
{
	load_finish_frame(&image->load);
	if (scanout_image_delay(image) < 0)
		release(&image->load);
}

struct scanout_canvas *image_read_through(struct scanout_image *image,
					  const struct scanout_image_options *options,
					  const struct scanout_blit_options *blit,
					  struct scanout_error *error)
{
	static const struct scanout_image_options usual;
	struct load *load = &image->load;

	if (!run_format(image, options ? options : &usual, blit, error))
		return NULL;
	if (load->flawed)
		load_warn(load, "the file is cut off or damaged; showing what there is");
	image->shape = *load->canvas;
	finish_frame(image);
	return load->canvas;
}

struct scanout_canvas *scanout_image_read(struct scanout_image *image,
					  const struct scanout_image_options *options,
					  struct scanout_error *error)
{
	return image_read_through(image, options, NULL, error);
}

static bool check_advance(const struct scanout_image *image, const struct scanout_canvas *canvas,
			  struct scanout_error *error)
{
	if (scanout_image_delay(image) < 0)
		return fail(error, SCANOUT_ERROR_INVALID,
			    "there is no next frame; check scanout_image_delay() first");
	if (canvas->format != image->shape.format ||
	    !rect_equal(canvas->bounds, image->shape.bounds))
		return fail(error, SCANOUT_ERROR_INVALID,
			    "the next frame needs the canvas that scanout_image_read() gave");
	return true;
}

bool scanout_image_advance(struct scanout_image *image, struct scanout_canvas *canvas,
			   struct scanout_error *error)
{
	struct load *load = &image->load;

	load->error = error;
	if (!check_advance(image, canvas, error) || !load_start_frame(load, canvas) ||
	    !animation_step(load)) {
		release(load);
		name_error(image->name, error);
		return false;
	}
	finish_frame(image);
	return true;
}

static struct scanout_canvas *read_and_close(struct scanout_image *image,
					     const struct scanout_image_options *options,
					     struct scanout_error *error)
{
	struct scanout_canvas *canvas = image ? scanout_image_read(image, options, error) : NULL;

	scanout_image_close(image);
	return canvas;
}

struct scanout_canvas *scanout_image_load(const char *path,
					  const struct scanout_image_options *options,
					  struct scanout_error *error)
{
	return read_and_close(scanout_image_open(path, error), options, error);
}

struct scanout_canvas *scanout_image_decode(const void *data, size_t size,
					    const struct scanout_image_options *options,
					    struct scanout_error *error)
{
	return read_and_close(scanout_image_open_memory(data, size, NULL, error), options, error);
}
