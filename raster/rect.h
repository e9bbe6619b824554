/* SPDX-License-Identifier: MIT */
/* Rectangle arithmetic that cannot overflow. */
#ifndef RASTER_RECT_H
#define RASTER_RECT_H

#include <limits.h>

#include <scanout/base.h>

#include "base/util.h"

static inline bool rect_is_empty(struct scanout_rect rect)
{
	return rect.width <= 0 || rect.height <= 0;
}

static inline int64_t rect_right(struct scanout_rect rect)
{
	return (int64_t)rect.x + rect.width;
}

static inline int64_t rect_bottom(struct scanout_rect rect)
{
	return (int64_t)rect.y + rect.height;
}

static inline int64_t rect_area(struct scanout_rect rect)
{
	return rect_is_empty(rect) ? 0 : (int64_t)rect.width * rect.height;
}

static inline bool rect_equal(struct scanout_rect a, struct scanout_rect b)
{
	return a.x == b.x && a.y == b.y && a.width == b.width && a.height == b.height;
}

/* Returns an all-zero rectangle if they do not overlap. */
static inline struct scanout_rect rect_intersect(struct scanout_rect a, struct scanout_rect b)
{
	int x = MAX(a.x, b.x), y = MAX(a.y, b.y);
	int64_t width = MIN(rect_right(a), rect_right(b)) - x;
	int64_t height = MIN(rect_bottom(a), rect_bottom(b)) - y;

	if (width <= 0 || height <= 0)
		return (struct scanout_rect){ 0 };
	return (struct scanout_rect){ x, y, (int)width, (int)height };
}

/* Returns the smallest rectangle that holds both. */
static inline struct scanout_rect rect_union(struct scanout_rect a, struct scanout_rect b)
{
	int x = MIN(a.x, b.x), y = MIN(a.y, b.y);
	int64_t width = MAX(rect_right(a), rect_right(b)) - x;
	int64_t height = MAX(rect_bottom(a), rect_bottom(b)) - y;

	if (rect_is_empty(a) || rect_is_empty(b))
		return rect_is_empty(a) ? b : a;
	return (struct scanout_rect){ x, y, (int)MIN(width, INT_MAX), (int)MIN(height, INT_MAX) };
}

static inline bool rotation_swaps_sides(enum scanout_rotation rotation)
{
	return rotation == SCANOUT_ROTATE_90 || rotation == SCANOUT_ROTATE_270;
}

/* Returns where `rect`, a part of a width x height picture, lies once that picture is turned. */
static inline struct scanout_rect rect_rotate(struct scanout_rect rect, int width, int height,
					      enum scanout_rotation rotation)
{
	int from_right = width - rect.x - rect.width, from_bottom = height - rect.y - rect.height;

	switch (rotation) {
	case SCANOUT_ROTATE_90:
		return (struct scanout_rect){ from_bottom, rect.x, rect.height, rect.width };
	case SCANOUT_ROTATE_180:
		return (struct scanout_rect){ from_right, from_bottom, rect.width, rect.height };
	case SCANOUT_ROTATE_270:
		return (struct scanout_rect){ rect.y, from_right, rect.height, rect.width };
	default:
		return rect;
	}
}

#endif
