/* SPDX-License-Identifier: MIT */
/* A picture's orientation, colour space and date, from its EXIF block. */
#ifndef LOADERS_EXIF_H
#define LOADERS_EXIF_H

#include "loaders/date.h"
#include "raster/scaler.h"

#define EXIF_PREFIX	 "Exif\0"
#define EXIF_PREFIX_SIZE 6

struct exif {
	struct orientation orientation; /* Makes the picture upright. */
	bool is_adobe_rgb;
	char date[DATE_SIZE]; /* The day it was taken, or empty. */
};

/* The block's prefix is optional. Missing or damaged tags yield defaults. */
struct exif exif_read(FILE *file, struct file_range block);

/*
 * Finds the day that a picture was taken, for a file that keeps XMP beside its EXIF. Either range
 * may be empty, and so may the result. Call it after load_read_exif(), which knows only EXIF.
 */
void exif_read_date(FILE *file, struct file_range block, struct file_range xmp,
		    char date[DATE_SIZE]);

/* Converts an Orientation tag of 1 to 8. Any other value means upright. */
struct orientation exif_orientation(uint32_t number);

#endif
