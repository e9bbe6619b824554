/* SPDX-License-Identifier: MIT */
/* DDA lines and strokes have these in common. */
#ifndef RASTER_LINE_H
#define RASTER_LINE_H

#include <scanout/draw.h>

/*
 * This cuts a line that passes 2^40 down to that. It gives false if it comes nowhere near a canvas.
 */
bool line_bring_in_range(double from[2], double to[2]);

/* This draws a smooth or wide polyline. */
void stroke_draw(struct scanout_canvas *canvas, const struct scanout_point *points, size_t count,
		 struct scanout_color color, double width, bool smooth);

#endif
