/* SPDX-License-Identifier: MIT */
/* A piece of a contour is a straight line, or so little of a curve that it can pass for one. */
#ifndef RASTER_PATH_PIECE_H
#define RASTER_PATH_PIECE_H

#include "raster/path/point.h"

struct piece {
	struct scanout_point from, to;
	struct scanout_point leaving, arriving; /* the curve's own unit tangents at its two ends */
	double length;
	bool smooth; /* continues the previous piece's curve, with no corner */
};

/* Below this length a direction would be noise, or its square would underflow. */
#define NO_LENGTH 0x1p-100

/* A piece of no length faces right, as SVG's does. */
static inline struct piece straight_piece(struct scanout_point from, struct scanout_point to)
{
	struct scanout_point chord = point_minus(to, from);
	double length = point_length(chord);
	struct scanout_point way =
		length > NO_LENGTH ? point_times(chord, 1 / length) : point_at(1, 0);

	return (struct piece){ from, to, way, way, length > NO_LENGTH ? length : 0, false };
}

#endif
