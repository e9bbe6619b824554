/* SPDX-License-Identifier: MIT */
/* A file format writes a picture from a `struct save`. */
#ifndef LOADERS_SAVE_H
#define LOADERS_SAVE_H

#include <stdio.h>

#include <scanout/image.h>

#include "base/error.h"

struct save {
	FILE *file;
	struct scanout_error *error;
	const struct scanout_canvas *canvas;
	int width, height;
	struct scanout_canvas *row;
};

/* The result is row y as bytes, R G B or R G B A, valid until the next call. */
uint8_t *save_row(struct save *save, int y, bool with_alpha);

#endif
