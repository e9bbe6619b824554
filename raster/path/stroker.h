/* SPDX-License-Identifier: MIT */
/*
 * A stroker takes the pieces of a contour in turn, and traces the edges of a pen that follows them.
 * Every part is wound clockwise, so the nonzero rule gives their union.
 */
#ifndef RASTER_PATH_STROKER_H
#define RASTER_PATH_STROKER_H

#include <scanout/path.h>

#include "raster/path/arc.h"
#include "raster/path/piece.h"

/* An end of what has been stroked so far, which is still to get a cap or a join. */
struct loose_end {
	bool exists;
	struct scanout_point at, way;
	double room;		       /* A join may cut this much off a side. */
	struct scanout_point sides[2]; /* The left and the right have been traced up to these. */
};

struct stroker {
	struct edges *edges;
	double half_width;
	enum scanout_cap cap;
	enum scanout_join join;
	/* Sides meet in a point if the turn's cosine is above these: invisibly, or as a miter. */
	double gentle, miter;
	struct bend quarter;
	bool begun; /* The contour has had a piece or a gap. */
	struct loose_end head, tail;
};

/* Uses the pen's width, cap, join and miter limit. */
void stroker_init(struct stroker *stroker, struct edges *edges,
		  const struct scanout_path_options *pen);

/* The piece starts where the last one ended, unless there has been a gap or an end since. */
void stroker_add(struct stroker *stroker, const struct piece *piece);
void stroker_gap(struct stroker *stroker);
void stroker_end(struct stroker *stroker, bool closed);

/* How far from its path a stroke can reach. */
double stroke_reach(const struct scanout_path_options *pen);

#endif
