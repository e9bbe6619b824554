/* SPDX-License-Identifier: MIT */
/* Shapes that are given as a list of points. */
#ifndef RASTER_POLYGON_H
#define RASTER_POLYGON_H

#include "raster/brush.h"

void polygon_draw(const struct brush *brush, const struct scanout_point *points, size_t count,
		  bool hard);

/* A smooth or wide polyline, as scanout_draw_polyline() describes it. */
void polyline_draw(struct scanout_canvas *canvas, const struct scanout_point *points, size_t count,
		   struct scanout_color color, double width, bool smooth);

/* Shortens a line that reaches past FAR_AWAY. Returns false if it is nowhere near a canvas. */
bool line_bring_in_range(double from[2], double to[2]);

#endif
