/* SPDX-License-Identifier: MIT */
/* Picture files to canvases and back. */
#ifndef SCANOUT_IMAGE_H
#define SCANOUT_IMAGE_H

#include <scanout/blit.h>

struct scanout_image_options {
	uint64_t reserved[12];
};

/*
 * Reads a JPEG or a PNG, told apart by content. Any depth or palette comes out as ARGB8888 if the
 * file can hold transparency, else as XRGB8888.
 */
SCANOUT_API struct scanout_canvas *scanout_image_load(const char *path,
						      const struct scanout_image_options *options,
						      struct scanout_error *error);

/* The same, for a file that is in memory. */
SCANOUT_API struct scanout_canvas *scanout_image_decode(const void *data, size_t size,
							const struct scanout_image_options *options,
							struct scanout_error *error);

/* PNG keeps the alpha of an ARGB8888 canvas; in the others it is seen over black. */
enum scanout_image_type {
	SCANOUT_IMAGE_PNG,
	SCANOUT_IMAGE_JPEG,
	SCANOUT_IMAGE_PPM,
};

/* The type that a name's extension asks for: .png, .jpg, .jpeg or .ppm, in any letter case. */
SCANOUT_API bool scanout_image_type_of(const char *path, enum scanout_image_type *type,
				       struct scanout_error *error);

/*
 * Saves as the type that `path` asks for. A file that is there is replaced in one step, keeping
 * its permissions, and only on success.
 */
SCANOUT_API bool scanout_image_save(const struct scanout_canvas *canvas, const char *path,
				    struct scanout_error *error);

/* Writes to a descriptor, and leaves it open. */
SCANOUT_API bool scanout_image_write(const struct scanout_canvas *canvas, int fd,
				     enum scanout_image_type type, struct scanout_error *error);

#endif
