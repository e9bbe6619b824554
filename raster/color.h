/* SPDX-License-Identifier: MIT */
/* Colour conversion that is internal to the library. */
#ifndef RASTER_COLOR_H
#define RASTER_COLOR_H

#include <scanout/color.h>

/* Returns the sRGB colour nearest to (x, y) whose brightest channel has this linear level. */
struct scanout_color color_of_chromaticity(double x, double y, double level);

#endif
