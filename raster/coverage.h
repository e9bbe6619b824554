/* SPDX-License-Identifier: MIT */
/*
 * This is the coverage rasteriser. A figure writes how much of each pixel it covers into a tile on
 * the stack, which is then blended once. Coverage depends on the figure and on the pixel's own
 * position alone, so that a clip or a band cannot change it.
 */
#ifndef RASTER_COVERAGE_H
#define RASTER_COVERAGE_H

#include <math.h>

#include <scanout/draw.h>

#include "raster/canvas.h"

/* A double still places an edge this far away to well within 1/256 pixel. */
#define FAR_AWAY 0x1p40

#define TILE_BYTES     16384
#define TILE_MAX_WIDTH 2048
#define TILE_MAX_ROWS  32
#define TILE_ALIGN     8

struct tile {
	const struct scanout_canvas *canvas;
	struct scanout_rect area; /* Its x and width are multiples of TILE_ALIGN. */
	struct {
		int left, right;
	} used[TILE_MAX_ROWS];
	uint8_t coverage[TILE_BYTES]; /* It starts as 0. */
};

/* This gives the coverage of pixel (left, y) on, to be written up to `right`. */
static inline uint8_t *tile_span(struct tile *tile, int y, int left, int right)
{
	int row = y - tile->area.y;

	tile->used[row].left = MIN(tile->used[row].left, left);
	tile->used[row].right = MAX(tile->used[row].right, right);
	return tile->coverage + row * tile->area.width + (left - tile->area.x);
}

struct extent {
	double left, top, right, bottom;
};

struct figure {
	struct extent extent; /* No pixel that it does not touch is drawn on. */
	const void *shape;
	void (*cover)(const void *shape, struct tile *tile);
	struct scanout_color color;
	/* If it is not NULL, this gives each pixel an opaque colour of its own. */
	struct scanout_color (*shade)(const void *shading, int x, int y);
	const void *shading;
};

void figure_draw(struct scanout_canvas *canvas, const struct figure *figure);

/* The extent holds the points that are finite, and is wider by `margin` all round. */
struct extent extent_around(const struct scanout_point *points, size_t count, double margin);

/* The result is the figure of scanout_fill_polygon(). It keeps the pointer. */
struct path {
	const struct scanout_point *points;
	size_t count;
	bool hard;
};
struct figure polygon_figure(const struct path *path, struct scanout_color color);

/*
 * The value is rounded down, and held from `low` to `high`, which must not be negative. NaN gives
 * `low`.
 */
static inline int floor_within(double value, int low, int high)
{
	return value > low ? (int)MIN(value, high) : low;
}

static inline double kept_near(double coordinate)
{
	return CLAMP(coordinate, -FAR_AWAY, FAR_AWAY);
}

/*
 * The result is the area of a pixel that is behind a straight edge, when its centre is `depth`
 * behind it. (nx, ny) is the edge's normal, whose length is the unit of `depth`. The area grows
 * evenly, except while the edge cuts off a corner.
 */
static inline double edge_coverage(double depth, double nx, double ny)
{
	double major = MAX(fabs(nx), fabs(ny)), minor = MIN(fabs(nx), fabs(ny));
	double away = fabs(depth), corner = away - (major - minor) / 2;

	if (corner >= minor)
		return depth > 0;
	if (corner > 0)
		away -= corner * corner / (2 * minor);
	return 0.5 + copysign(away / major, depth);
}

static inline uint8_t coverage_byte(double coverage)
{
	return (uint8_t)floor_within(coverage * 255 + 0.5, 0, 255);
}

#endif
