/* SPDX-License-Identifier: MIT */
/* The last step of a frame goes from upright pixels in cache to the buffer that is scanned out. */
#ifndef RASTER_TRANSFER_H
#define RASTER_TRANSFER_H

#include "raster/canvas.h"

/*
 * Copies `part` of an upright frame to its place in `target`, which is the whole frame turned by
 * `rotation`. `source` is the frame or a band of it, and what it lacks of `part` is left alone.
 * Ignores clip rectangles. RGB565 is rounded, not dithered. Never allocates, never reads `target`,
 * and writes in sequential runs.
 */
void canvas_transfer(struct scanout_canvas *target, const struct scanout_canvas *source,
		     struct scanout_rect part, enum scanout_rotation rotation);

/*
 * Dithers the part of `rect` inside the clip of an XRGB8888 canvas, in place and by absolute
 * position, to colours that RGB565 holds exactly. A second time changes nothing.
 */
void canvas_dither_565(struct scanout_canvas *canvas, struct scanout_rect rect);

/*
 * Pixels in `rect` that are within a JPEG's error of `color` become RGB565's nearest to it, which
 * dithering then leaves alone. Nothing is done for a colour that RGB565 holds.
 */
void canvas_flatten_565(struct scanout_canvas *canvas, struct scanout_rect rect,
			struct scanout_color color);

/* Like canvas_dither_565(), but to evenly spaced grays, 2 to 256. Black and white stay exact. */
void canvas_dither_gray(struct scanout_canvas *canvas, struct scanout_rect rect, int grays);

#endif
