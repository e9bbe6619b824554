/* SPDX-License-Identifier: MIT */
/* A file format writes a picture from a `struct save`. */
#ifndef LOADERS_SAVE_H
#define LOADERS_SAVE_H

#include <stdio.h>

#include <scanout/image.h>

#include "base/error.h"

struct save {
	const struct scanout_canvas *canvas;
	enum scanout_image_type type;
	uint8_t density; /* Only a stand-in has this: see load_set_density(). */
	FILE *original;	 /* Its bytes are written as they are, in place of a canvas. */
	struct scanout_error *error;

	FILE *file;
	int width, height;
	struct scanout_canvas *row;
};

/* The result is row y as bytes, R G B or R G B A, valid until the next call. */
uint8_t *save_row(struct save *save, int y, bool with_alpha);

#endif
