/* SPDX-License-Identifier: MIT */
#ifndef LOADERS_EXIF_H
#define LOADERS_EXIF_H

#include "loaders/bytes.h"
#include "raster/scaler.h"

#define EXIF_PREFIX	 "Exif\0"
#define EXIF_PREFIX_SIZE 6

/*
 * The result is what makes the picture upright, by an EXIF block with or without its prefix.
 * Nothing fails.
 */
struct orientation exif_orientation(FILE *file, struct file_range block);

#endif
