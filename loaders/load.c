// SPDX-License-Identifier: MIT
#include <errno.h>
#include <string.h>

#include "loaders/format.h"
#include "raster/canvas.h"

static const struct format {
	const char *magic;
	bool (*load)(struct load *load);
} formats[] = {
	{ "\xff\xd8\xff", jpeg_load },
	{ "\x89PNG", png_load },
};

bool load_begin(struct load *load, int64_t width, int64_t height, bool has_alpha)
{
	if (!canvas_check_size(width, height, load->error))
		return false;
	load->canvas = scanout_canvas_create(
		(int)width, (int)height,
		has_alpha ? SCANOUT_FORMAT_ARGB8888 : SCANOUT_FORMAT_XRGB8888, load->error);
	return load->canvas;
}

uint32_t *load_row(struct load *load, int y)
{
	return canvas_at(load->canvas, 0, y);
}

static bool load_by_content(struct load *load)
{
	char head[16] = { 0 };
	size_t size = fread(head, 1, sizeof(head), load->file);

	if (ferror(load->file) || fseek(load->file, 0, SEEK_SET))
		return fail_errno(load->error, errno, "cannot read it");
	if (!size)
		return fail(load->error, SCANOUT_ERROR_CORRUPT, "the file is empty");
	for (size_t i = 0; i < ARRAY_SIZE(formats); i++)
		if (!memcmp(head, formats[i].magic, strlen(formats[i].magic)))
			return formats[i].load(load);
	return fail(load->error, SCANOUT_ERROR_UNSUPPORTED,
		    "not a picture that scanout reads; convert it to PNG or JPEG");
}

/* Takes the result of opening, whether that worked or not. */
static struct scanout_canvas *load_file(FILE *file, struct scanout_error *error)
{
	struct load load = { .file = file, .error = error };

	if (!file) {
		error_set_errno(error, errno, "cannot open it");
		return NULL;
	}
	if (!load_by_content(&load)) {
		scanout_canvas_destroy(load.canvas);
		load.canvas = NULL;
	}
	fclose(file);
	return load.canvas;
}

struct scanout_canvas *scanout_image_load(const char *path,
					  const struct scanout_image_options *options,
					  struct scanout_error *error)
{
	struct scanout_canvas *canvas = load_file(fopen(path, "rbe"), error);

	(void)options;
	if (!canvas)
		error_prefix(error, "%s", path);
	return canvas;
}

struct scanout_canvas *scanout_image_decode(const void *data, size_t size,
					    const struct scanout_image_options *options,
					    struct scanout_error *error)
{
	union {
		const void *readable;
		void *for_fmemopen;
	} bytes = { data };

	(void)options;
	return load_file(fmemopen(bytes.for_fmemopen, size, "rb"), error);
}
