/* SPDX-License-Identifier: MIT */
#ifndef LOADERS_EXIF_H
#define LOADERS_EXIF_H

#include "loaders/date.h"
#include "raster/scaler.h"

#define EXIF_PREFIX	 "Exif\0"
#define EXIF_PREFIX_SIZE 6

struct exif {
	struct orientation orientation; /* This makes the picture upright. */
	bool is_adobe_rgb;
	char date[DATE_SIZE]; /* It was taken on this day. It is empty if that is not known. */
};

/* The block may have its prefix or not. Nothing fails. */
struct exif exif_read(FILE *file, struct file_range block);

/*
 * Finds the day that a picture was taken, for a file that keeps XMP beside its EXIF. Either range
 * may be empty, and so may the result. Call it after load_read_exif(), which knows only EXIF.
 */
void exif_read_date(FILE *file, struct file_range block, struct file_range xmp,
		    char date[DATE_SIZE]);

/* The number is that of the tag, from 1 to 8. Any other changes nothing. */
struct orientation exif_orientation(uint32_t number);

#endif
