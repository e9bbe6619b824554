/* SPDX-License-Identifier: MIT */
/* A sketch is a random path, with the same contours as many short lines from their formulas. */
#ifndef TESTS_UNIT_RASTER_SKETCH_H
#define TESTS_UNIT_RASTER_SKETCH_H

#include "tests/unit/raster/reference.h"

#define MAX_CONTOURS 3
#define MAX_SEGMENTS 4
#define CURVE_LINES  160

enum segment {
	SEGMENT_LINE,
	SEGMENT_QUADRATIC,
	SEGMENT_CUBIC,
	SEGMENT_ARC,
	SEGMENT_ELLIPTIC,
	SEGMENT_ANY,
};

struct contour {
	/* A closed one ends with its first point again. */
	struct scanout_point points[MAX_SEGMENTS * (CURVE_LINES + 1) + 2];
	int count;
	bool closed;
};

struct sketch {
	/* The caller sets these five. */
	enum segment kind;
	int contour_count, segment_count;
	/* Points come from a coarse grid, so they repeat and line up, and radii may be 0. */
	bool degenerate;
	bool open; /* Otherwise some contours are closed. */

	struct scanout_path *path;
	struct contour contours[MAX_CONTOURS];
};

/* Makes a random sketch on and around a canvas of SIDE. The caller destroys the path. */
void sketch_make(struct sketch *sketch);

/* Returns a transform that keeps a sketch about as large, and about where it was. */
struct scanout_transform random_transform(void);
void sketch_transform(struct sketch *sketch, const struct scanout_transform *by);

#endif
