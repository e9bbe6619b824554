/* SPDX-License-Identifier: MIT */
/* What a file format has to provide, and what it is given to work with. */
#ifndef LOADERS_FORMAT_H
#define LOADERS_FORMAT_H

#include <stdio.h>

#include <scanout/image.h>

#include "raster/error.h"

/* A picture on its way in. */
struct load {
	FILE *file; /* seekable, and at its start */
	struct scanout_error *error;
	struct scanout_canvas *canvas;
};

/* Checks the size against the limits and makes room for the rows. */
bool load_begin(struct load *load, int64_t width, int64_t height, bool has_alpha);
/* Where row y goes, as 0xAARRGGBB. */
uint32_t *load_row(struct load *load, int y);

bool jpeg_load(struct load *load);
bool png_load(struct load *load);

/* A picture on its way out. */
struct save {
	FILE *file;
	struct scanout_error *error;
	const struct scanout_canvas *canvas;
	int width, height;
	struct scanout_canvas *row;
};

/* Row y as bytes, R G B or R G B A, valid until the next call. */
uint8_t *save_row(struct save *save, int y, bool with_alpha);

bool jpeg_save(struct save *save);
bool png_save(struct save *save);
bool ppm_save(struct save *save);

#endif
