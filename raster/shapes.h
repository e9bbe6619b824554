/* SPDX-License-Identifier: MIT */
/* The round shapes of <scanout/draw.h>, with any paint. They are quick to trace in every band. */
#ifndef RASTER_SHAPES_H
#define RASTER_SHAPES_H

#include <scanout/path.h>

#include "raster/path/point.h"

struct rounded_box {
	struct extent box;
	/* Corners too large for the box meet in a point, as on a bar that is sliding in. */
	double radius;
	double stroke; /* inside the box; 0 fills it */
	bool hard;
};

/* Clamps the radius to half the shorter side. */
struct rounded_box rounded_box_of(struct scanout_rect rect, double radius);

void rounded_box_draw(struct scanout_canvas *canvas, const struct rounded_box *shape,
		      const struct scanout_paint *paint);

/* A disc or a ring, or a part of one, as scanout_draw_arc() describes it. */
struct sector {
	struct scanout_point middle;
	double radius, stroke, from, to;
	enum scanout_cap cap;
	bool hard;
};

void sector_draw(struct scanout_canvas *canvas, const struct sector *shape,
		 const struct scanout_paint *paint);

/*
 * Finds a box for each end, possibly empty, that together hold every pixel on which two sectors
 * differ. Returns false if they differ in more than their angles.
 */
bool sector_difference(const struct sector *a, const struct sector *b, struct scanout_rect ends[2]);

#endif
