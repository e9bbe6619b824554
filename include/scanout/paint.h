/* SPDX-License-Identifier: MIT */
/*
 * A paint is what a path is filled or stroked with: a colour, or a gradient. It is a plain value,
 * so (struct scanout_paint){ .color = red } is a whole one.
 */
#ifndef SCANOUT_PAINT_H
#define SCANOUT_PAINT_H

#include <scanout/draw.h>

#define SCANOUT_MAX_STOPS 64

/* How a pixel's centre gives its offset along the gradient. */
enum scanout_gradient {
	SCANOUT_GRADIENT_NONE,
	SCANOUT_GRADIENT_LINEAR, /* 0 at `origin`, and 1 at `origin` + `reach` */
	SCANOUT_GRADIENT_RADIAL, /* 0 at `origin`, and 1 on the ellipse whose radii are `reach` */
	SCANOUT_GRADIENT_CONIC,	 /* from 0 to 1 in one clockwise turn about `origin` */
};

struct scanout_stop {
	double offset; /* clamped to +-1000, and to no less than the previous stop's */
	struct scanout_color color;
};

/*
 * Colours are mixed between stops as in CSS: in sRGB, weighted by their alpha. The first and the
 * last go on for ever, and a gradient with no reach is all the last. A gradient is dithered by
 * position on the canvas, to the canvas's own depth, so it has no bands.
 */
struct scanout_paint {
	struct scanout_color color; /* used when there is no gradient */
	enum scanout_gradient gradient;
	const struct scanout_stop *stops;
	size_t stop_count;		    /* from 1 to SCANOUT_MAX_STOPS */
	struct scanout_point origin, reach; /* in the canvas's pixels, whatever the transform */
	double degrees;			    /* where a conic one starts, clockwise from the top */
	double transparency;		    /* from 0 for none to 1 for invisible */
	uint64_t reserved[4];
};

#endif
