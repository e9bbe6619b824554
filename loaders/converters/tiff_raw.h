/* SPDX-License-Identifier: MIT */
/* Tells a camera's raw file from a TIFF, which it looks like as far as its thumbnail. */
#ifndef LOADERS_CONVERTERS_TIFF_RAW_H
#define LOADERS_CONVERTERS_TIFF_RAW_H

#include <stdbool.h>
#include <stdio.h>

bool is_camera_raw(FILE *file);

#endif
