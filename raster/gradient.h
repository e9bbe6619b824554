/* SPDX-License-Identifier: MIT */
/* A gradient gives each pixel a dithered colour that depends on its own position alone. */
#ifndef RASTER_GRADIENT_H
#define RASTER_GRADIENT_H

#include <scanout/paint.h>

#define SHADE_PIXELS 256

struct gradient {
	const struct scanout_paint *paint;
	double opacity;
	bool opaque;
	bool is_level; /* Each row has one colour, and so repeats after SHADE_PIXELS. */
	/* A place is an offset as an integer: (offset - low) * scale. */
	double low, scale;
	int32_t places[SCANOUT_MAX_STOPS];
	struct scanout_point hand; /* where a conic one starts */
};

/* The paint must be valid. Returns false if it is just the colour of its last stop. */
bool gradient_init(struct gradient *gradient, const struct scanout_paint *paint, double opacity);

/* `count` is at most SHADE_PIXELS, and `row` has room for that many. */
void gradient_shade(const struct gradient *gradient, uint32_t *row, int x, int y, int count);

#endif
