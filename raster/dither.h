/* SPDX-License-Identifier: MIT */
/*
 * The thresholds of ordered dither, which depend on a pixel's position alone. Both patterns are
 * Latin squares: every row and every column has each threshold once, so a thin line has the same
 * tone wherever it lies. A Bayer matrix has rows with only low thresholds, where pale lines vanish.
 */
#ifndef RASTER_DITHER_H
#define RASTER_DITHER_H

#include <stdint.h>

#define GRAY_PERIOD 64

/* From 0 to 63. Each aligned block of 8 by 8 also has every threshold once. */
void dither_gray_thresholds(uint8_t thresholds[restrict GRAY_PERIOD], int x, int y);

/* The eight thresholds that pack_565 takes, for a row that starts at (x, y). */
const uint32_t *dither_565_thresholds(int x, int y);

#endif
