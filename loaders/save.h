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
	uint8_t density; /* Only for a prerendered copy: see load_set_density(). */
	FILE *original;	 /* If set, copied as it is in place of a canvas. */
	struct scanout_error *error;

	FILE *file;
	int width, height;
	struct scanout_canvas *row;
};

/* Returns row y as bytes, R G B or R G B A, valid until the next call. */
uint8_t *save_row(struct save *save, int y, bool with_alpha);

#endif
