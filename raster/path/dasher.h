/* SPDX-License-Identifier: MIT */
/* A dasher cuts the pieces of a contour into dashes and gaps, on their way to a stroker. */
#ifndef RASTER_PATH_DASHER_H
#define RASTER_PATH_DASHER_H

#include "raster/path/stroker.h"

/* A place in the pattern. An odd pattern is on for the other lengths the second time round. */
struct dash {
	size_t index;
	double left;
	bool on;
};

struct dasher {
	struct stroker stroker;
	const double *lengths;
	size_t count; /* 0 for a solid line */
	struct dash first, now;
	size_t cuts;
};

/* The pen's numbers are finite, and no dash is negative. */
void dasher_init(struct dasher *dasher, struct edges *edges,
		 const struct scanout_path_options *pen);

/* Returns false once there have been over SCANOUT_PATH_MAX_DASHES, or the edges have failed. */
bool dasher_add(struct dasher *dasher, const struct piece *piece);
void dasher_end(struct dasher *dasher, bool closed);

#endif
