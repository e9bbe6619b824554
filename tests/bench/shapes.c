// SPDX-License-Identifier: MIT
/* The points of each shape case, the same in every run and for every contender. */
#include <math.h>
#include <stdlib.h>

#include "base/util.h"
#include "tests/bench/bench.h"

const struct scanout_stop bench_stops[BENCH_STOPS] = { { 0, { 20, 40, 160, 255 } },
						       { 0.5, { 220, 60, 120, 255 } },
						       { 1, { 255, 210, 80, 255 } } };

/* A plot is a slow wave with noise on it, as readings are. */
static struct scanout_point point_of(const struct bench_case *spec, int i, unsigned short seed[3])
{
	double x = erand48(seed), y = erand48(seed);

	if (spec->shape == ARC)
		x = y = 0.5;
	if (spec->shape == PLOT) {
		x = (double)i / (spec->points - 1);
		y = 0.48 + 0.3 * sin(9 * x) + 0.1 * sin(47 * x) + 0.04 * y;
	}
	return (struct scanout_point){ x * spec->width, y * spec->height };
}

struct scanout_point *shape_points_create(const struct work *work)
{
	const struct bench_case *spec = work->spec;
	struct scanout_point *points =
		needed(calloc((size_t)work->count * (size_t)MAX(spec->points, 1), sizeof(*points)));
	struct scanout_point *next = points;
	unsigned short seed[3] = { 2 };

	for (const struct place *at = work->places; at < work->places + work->count; at++) {
		double x = at->x + erand48(seed), y = at->y + erand48(seed);

		for (int i = 0; i < spec->points; i++, next++) {
			*next = point_of(spec, i, seed);
			next->x += x;
			next->y += y;
		}
	}
	return points;
}

struct scanout_paint shape_paint(const struct bench_case *spec)
{
	bool linear = spec->gradient == SCANOUT_GRADIENT_LINEAR;

	return (struct scanout_paint){
		.color = spec->color,
		.gradient = spec->gradient,
		.stops = bench_stops,
		.stop_count = BENCH_STOPS,
		.origin = { linear ? 0 : spec->width / 2.0, linear ? 0 : spec->height / 2.0 },
		.reach = { linear ? spec->width : spec->width / 2.0,
			   linear ? spec->height : spec->width / 2.0 },
	};
}
