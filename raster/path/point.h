/* SPDX-License-Identifier: MIT */
/* The arithmetic of points, which also serve as vectors, and of the boxes round them. */
#ifndef RASTER_PATH_POINT_H
#define RASTER_PATH_POINT_H

#include <math.h>

#include <scanout/draw.h>

#include "base/util.h"

/* A double still places an edge this far away to well within 1/256 pixel. */
#define FAR_AWAY 0x1p40

struct extent {
	double left, top, right, bottom;
};

static inline struct scanout_point point_at(double x, double y)
{
	return (struct scanout_point){ x, y };
}

/* Clamps to FAR_AWAY. NaN is clamped too, so that later code need not check for it. */
static inline struct scanout_point point_kept_near(struct scanout_point p)
{
	return point_at(p.x > -FAR_AWAY ? MIN(p.x, FAR_AWAY) : -FAR_AWAY,
			p.y > -FAR_AWAY ? MIN(p.y, FAR_AWAY) : -FAR_AWAY);
}

static inline bool point_is_finite(struct scanout_point p)
{
	return isfinite(p.x) && isfinite(p.y);
}

static inline bool point_equal(struct scanout_point a, struct scanout_point b)
{
	return a.x == b.x && a.y == b.y;
}

static inline struct scanout_point point_minus(struct scanout_point a, struct scanout_point b)
{
	return point_at(a.x - b.x, a.y - b.y);
}

static inline struct scanout_point point_times(struct scanout_point p, double factor)
{
	return point_at(p.x * factor, p.y * factor);
}

static inline struct scanout_point point_along(struct scanout_point from, struct scanout_point way,
					       double times)
{
	return point_at(from.x + way.x * times, from.y + way.y * times);
}

static inline struct scanout_point point_halfway(struct scanout_point a, struct scanout_point b)
{
	return point_at((a.x + b.x) / 2, (a.y + b.y) / 2);
}

/* A quarter turn clockwise, as it looks with y growing down. */
static inline struct scanout_point point_turned(struct scanout_point p)
{
	return point_at(-p.y, p.x);
}

static inline double point_dot(struct scanout_point a, struct scanout_point b)
{
	return a.x * b.x + a.y * b.y;
}

/* Positive if `b` is clockwise of `a`. */
static inline double point_cross(struct scanout_point a, struct scanout_point b)
{
	return a.x * b.y - a.y * b.x;
}

static inline double point_length(struct scanout_point p)
{
	return sqrt(point_dot(p, p));
}

/* The unit vector at an angle, in degrees clockwise from 12 o'clock. */
static inline struct scanout_point clock_hand(double degrees)
{
	double radians = fmod(degrees, 360) * (M_PI / 180);

	return point_at(sin(radians), -cos(radians));
}

static inline struct extent extent_between(struct scanout_point a, struct scanout_point b)
{
	return (struct extent){ MIN(a.x, b.x), MIN(a.y, b.y), MAX(a.x, b.x), MAX(a.y, b.y) };
}

static inline struct extent extent_with(struct extent extent, struct scanout_point p)
{
	return (struct extent){ MIN(extent.left, p.x), MIN(extent.top, p.y), MAX(extent.right, p.x),
				MAX(extent.bottom, p.y) };
}

static inline struct extent extent_grown(struct extent extent, double by)
{
	return (struct extent){ extent.left - by, extent.top - by, extent.right + by,
				extent.bottom + by };
}

static inline struct extent extent_of_rect(struct scanout_rect rect)
{
	return (struct extent){ rect.x, rect.y, (double)rect.x + rect.width,
				(double)rect.y + rect.height };
}

static inline bool extents_meet(struct extent a, struct extent b)
{
	return a.left <= b.right && b.left <= a.right && a.top <= b.bottom && b.top <= a.bottom;
}

/* Rounds down, and clamps to a range that is not negative. NaN gives `low`. */
static inline int floor_within(double value, int low, int high)
{
	return value > low ? (int)MIN(value, high) : low;
}

#endif
