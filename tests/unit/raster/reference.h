/* SPDX-License-Identifier: MIT */
/* A reference renderer, which counts how often polygons wind round many points in each pixel. */
#ifndef TESTS_UNIT_RASTER_REFERENCE_H
#define TESTS_UNIT_RASTER_REFERENCE_H

#include <scanout/path.h>

#include "tests/unit/raster/sample.h"

#define SIDE 32
/* Each pixel is sampled on this many rows, and this many times on each. */
#define FINE 33

/* A winding is the sum of the steps up to its point, along the row. */
struct reference {
	int16_t steps[SIDE * FINE][SIDE * FINE];
};

/* There is one, and this clears it. */
struct reference *reference_begin(void);
void reference_edge(struct reference *reference, struct scanout_point from,
		    struct scanout_point to);
/* A convex polygon, wound the same way whichever way it is given. */
void reference_convex(struct reference *reference, const struct scanout_point *points, int count);

/* How far pixels were from the reference, of 255. A tally's count is of those on an edge. */
struct tally {
	double sum, worst;
	int count;
};

/* A tangled pixel holds windings that differ by 2 or more, and path.h lets it be off. */
struct verdict {
	struct tally plain, tangled;
};

/* The canvas is SIDE pixels square, and was drawn on in white over black. */
void reference_judge(const struct reference *reference, const struct scanout_canvas *canvas,
		     bool even_odd, struct verdict *verdict);
/* The same, where only the union of the polygons means anything. */
void reference_judge_union(const struct reference *reference, const struct scanout_canvas *canvas,
			   struct tally *tally);
/* A hard pixel must be as its centre, or one of the eight points round that. */
bool reference_holds_centres(const struct reference *reference, const struct scanout_canvas *canvas,
			     bool even_odd);

void check_tally(const char *name, struct tally tally, double mean, double worst);

/* In white on black, for the caller to destroy. */
struct scanout_canvas *draw_white(const struct scanout_path *path,
				  const struct scanout_path_options *options, bool stroked);
bool same_pixels(const struct scanout_canvas *a, const struct scanout_canvas *b);

#endif
