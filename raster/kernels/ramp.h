/* SPDX-License-Identifier: MIT */
/* What the kernels of gradients work on. */
#ifndef RASTER_KERNELS_RAMP_H
#define RASTER_KERNELS_RAMP_H

#include <scanout/paint.h>

#include "base/util.h"

/* A place is an integer along a gradient: -1 before it, and LAST_PLACE or more beyond it. */
#define LAST_PLACE (1 << 22)
#define RAMP_BLOCK 16

/* Along a row, a gradient's offset is u, the length of (u, v), or its angle. */
struct placing {
	enum scanout_gradient kind;
	float u, u_step, v, v_step; /* at column 0, and for each column after it */
	float low, scale;	    /* The place is (offset - low) * scale. */
};

struct place_range {
	int32_t low, high;
};

/* The part of a gradient between two stops. */
struct ramp {
	int32_t takes_from; /* Pixels at earlier places are left as they are. */
	int32_t start;
	float per_place;
	float from[4], change[4]; /* blue, green, red and alpha */
	float opacity;
};

/* Every run of this many pixels has each threshold once, so each row is right on average. */
#define RAMP_PERIOD 32

/* The steps are near golden sections of the period, which keeps like thresholds apart. */
static ALWAYS_INLINE uint32_t ramp_threshold(int x, int y)
{
	return (uint32_t)(x * 13 + y * 19) % RAMP_PERIOD;
}

#endif
