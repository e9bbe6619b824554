// SPDX-License-Identifier: MIT
/* Prepares a gradient's stops, and shades rows of it. */
#include "raster/gradient.h"

#include <string.h>

#include "raster/kernels/kernels.h"
#include "raster/path/point.h"

/* Stops that lie further out would leave too few places between 0 and 1. */
#define MAX_OFFSET 1000
#define MIN_REACH  0x1p-20

static double offset_of(const struct scanout_stop *stop)
{
	return CLAMP(stop->offset, -MAX_OFFSET, MAX_OFFSET);
}

static bool has_reach(const struct scanout_paint *paint)
{
	double x = fabs(paint->reach.x), y = fabs(paint->reach.y);

	return paint->gradient == SCANOUT_GRADIENT_CONIC ||
	       (paint->gradient == SCANOUT_GRADIENT_LINEAR ? MAX(x, y) : MIN(x, y)) > MIN_REACH;
}

bool gradient_init(struct gradient *gradient, const struct scanout_paint *paint, double opacity)
{
	double offset = offset_of(paint->stops), high = 1;

	gradient->paint = paint;
	gradient->opacity = opacity;
	gradient->opaque = opacity == 1;
	gradient->is_level = paint->gradient == SCANOUT_GRADIENT_LINEAR && paint->reach.x == 0;
	gradient->low = MIN(offset, 0);
	for (size_t i = 0; i < paint->stop_count; i++)
		high = MAX(high, offset_of(&paint->stops[i]));
	gradient->scale = LAST_PLACE / (high - gradient->low);
	for (size_t i = 0; i < paint->stop_count; i++) {
		offset = MAX(offset, offset_of(&paint->stops[i]));
		gradient->places[i] = (int32_t)((offset - gradient->low) * gradient->scale + 0.5);
		gradient->opaque &= paint->stops[i].color.a == 255;
	}
	if (paint->gradient == SCANOUT_GRADIENT_CONIC)
		gradient->hand = clock_hand(paint->degrees);
	return paint->stop_count > 1 && has_reach(paint);
}

/* Returns the index of the last stop at or before `place`, excluding the final stop. */
static size_t stop_before(const struct gradient *gradient, double place)
{
	size_t stop = 0;

	while (stop + 2 < gradient->paint->stop_count && gradient->places[stop + 1] <= place)
		stop++;
	return stop;
}

/* A row of one colour repeats with the dither, and is copied at the speed of memory. */
static void shade_level_row(const struct gradient *gradient, uint32_t *row, int x, int y, int count)
{
	const struct scanout_paint *paint = gradient->paint;
	double place =
		((y + 0.5 - paint->origin.y) / paint->reach.y - gradient->low) * gradient->scale;
	size_t stop = stop_before(gradient, place);
	double start = gradient->places[stop], end = gradient->places[stop + 1];
	double share = place >= end ? 1 : place > start ? (place - start) / (end - start) : 0;
	struct scanout_color first = paint->stops[stop].color,
			     second = paint->stops[stop + 1].color;
	uint32_t from = scanout_color_to_argb(first), to = scanout_color_to_argb(second), levels[4];
	double alpha = first.a + (second.a - first.a) * share;
	double weight = alpha > 0 ? second.a * share / alpha : 0;

	for (int c = 0; c < 4; c++) {
		double a = from >> 8 * c & 0xff, b = to >> 8 * c & 0xff;

		levels[c] = (uint32_t)((c < 3 ? a + (b - a) * weight : alpha * gradient->opacity) *
					       RAMP_PERIOD +
				       0.5);
	}
	for (int i = 0; i < RAMP_PERIOD; i++) {
		uint32_t thresholds = ramp_threshold(x + i, y) * 0x10001;
		uint32_t blue_red = (levels[0] | levels[2] << 16) + thresholds,
			 green_alpha = (levels[1] | levels[3] << 16) + thresholds;

		row[i] = (blue_red / RAMP_PERIOD & 0xff00ff) |
			 (green_alpha / RAMP_PERIOD & 0xff00ff) << 8;
	}
	for (int i = RAMP_PERIOD; i < count; i += RAMP_PERIOD)
		memcpy(row + i, row, RAMP_PERIOD * sizeof(*row));
}

static struct placing placing_of_row(const struct gradient *gradient, int y)
{
	const struct scanout_paint *paint = gradient->paint;
	struct scanout_point reach = point_kept_near(paint->reach), u, v = { 0 };
	struct scanout_point first =
		point_minus(point_at(0.5, y + 0.5), point_kept_near(paint->origin));

	if (paint->gradient == SCANOUT_GRADIENT_LINEAR) {
		u = point_times(reach, 1 / point_dot(reach, reach));
	} else if (paint->gradient == SCANOUT_GRADIENT_RADIAL) {
		u = point_at(1 / reach.x, 0);
		v = point_at(0, 1 / reach.y);
	} else {
		u = gradient->hand;
		v = point_turned(u);
	}
	return (struct placing){
		.kind = paint->gradient,
		.u = (float)point_dot(first, u),
		.u_step = (float)u.x,
		.v = (float)point_dot(first, v),
		.v_step = (float)v.x,
		.low = (float)gradient->low,
		.scale = (float)gradient->scale,
	};
}

static struct ramp ramp_from(const struct gradient *gradient, size_t stop)
{
	struct scanout_color a = gradient->paint->stops[stop].color,
			     b = gradient->paint->stops[stop + 1].color;
	int32_t length = gradient->places[stop + 1] - gradient->places[stop];

	/* Two stops in one place are a ramp over the place before it. */
	return (struct ramp){
		.start = gradient->places[stop] - !length,
		.per_place = 1 / (float)MAX(length, 1),
		.from = { a.b, a.g, a.r, a.a },
		.change = { (float)(b.b - a.b), (float)(b.g - a.g), (float)(b.r - a.r),
			    (float)(b.a - a.a) },
		.opacity = (float)gradient->opacity,
	};
}

/* Each pair of stops that these pixels lie between takes a pass over them. */
static void shade_any_row(const struct gradient *gradient, uint32_t *row, int x, int y, int count)
{
	_Alignas(CACHE_LINE) int32_t places[SHADE_PIXELS];
	struct placing placing = placing_of_row(gradient, y);
	struct place_range range = kernels()->place(places, &placing, x, count);
	size_t first = stop_before(gradient, range.low), last = stop_before(gradient, range.high);

	for (size_t stop = first; stop <= last; stop++) {
		struct ramp ramp = ramp_from(gradient, stop);

		ramp.takes_from = stop > first ? gradient->places[stop] : INT32_MIN;
		kernels()->ramp(row, places, &ramp, x, y, count);
	}
}

void gradient_shade(const struct gradient *gradient, uint32_t *row, int x, int y, int count)
{
	if (gradient->is_level)
		shade_level_row(gradient, row, x, y, count);
	else
		shade_any_row(gradient, row, x, y, count);
}
