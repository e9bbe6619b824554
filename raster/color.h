/* SPDX-License-Identifier: MIT */
#ifndef RASTER_COLOR_H
#define RASTER_COLOR_H

#include <scanout/color.h>

/*
 * The result is the nearest that sRGB has to a chromaticity, with its brightest channel at this
 * linear level.
 */
struct scanout_color color_of_chromaticity(double x, double y, double level);

#endif
