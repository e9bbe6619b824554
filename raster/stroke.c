// SPDX-License-Identifier: MIT
/*
 * Smooth and wide lines. Each segment is the strip between two edges, and a pixel takes the most
 * that any segment gives it, so joints and crossings are blended once.
 */
#include <string.h>

#include "raster/coverage.h"
#include "raster/line.h"

#define LANES	  4
#define MAX_WIDTH 1e9
/* A hard edge is the smooth edge of a pixel this small, moved so that it meets no centre. */
#define HARD_PIXEL 0x1p-20
#define HARD_NUDGE 0x1p-10

typedef float floats __attribute__((vector_size(LANES * sizeof(float))));
typedef int32_t ints __attribute__((vector_size(LANES * sizeof(int32_t))));

struct stroke {
	struct path path;
	double half_width;
	bool smooth, closed;
};

struct segment {
	struct scanout_point start, along; /* `along` is a unit vector */
	double length, half_width;
	double pixel; /* the side of the square that is sampled */
	bool round_start, round_end, smooth;
	/* The terms of edge_coverage(). */
	float straight, minor, bend, scale;
};

static double strip_coverage(const struct segment *segment, double depth, double other_depth)
{
	double nx = segment->along.y * segment->pixel, ny = segment->along.x * segment->pixel;

	return edge_coverage(depth, nx, ny) + edge_coverage(other_depth, nx, ny) - 1;
}

static uint8_t cover_near_end(const struct segment *segment, double along, double across)
{
	double past_start = segment->round_start ? INFINITY : along;
	double before_end = segment->round_end ? INFINITY : segment->length - along;
	double beyond = MAX(segment->round_start ? -along : 0,
			    segment->round_end ? along - segment->length : 0);
	double coverage;

	if (beyond > 0)
		across = sqrt(across * across + beyond * beyond);
	coverage = strip_coverage(segment, segment->half_width - across,
				  segment->half_width + across) *
		   strip_coverage(segment, past_start, before_end);
	return coverage_byte(segment->smooth ? coverage : coverage > 0.5);
}

static inline floats positive(floats value)
{
	return (floats)((ints)value & (value > 0));
}

/* edge_coverage() less a half, and not yet scaled. */
static inline floats edge_lanes(const struct segment *segment, floats depth)
{
	ints sign = (ints)depth & INT32_MIN;
	float reach = segment->straight + segment->minor;
	floats away = reach - positive(reach - (floats)((ints)depth ^ sign));
	floats corner = positive(away - segment->straight);

	return (floats)((ints)(away - corner * corner * segment->bend) ^ sign);
}

static inline void cover_body(const struct segment *segment, double across, uint8_t *coverage)
{
	floats steps = (floats){ 0, 1, 2, 3 } * (float)segment->along.y;
	floats sum = edge_lanes(segment, (float)(segment->half_width - across) - steps) +
		     edge_lanes(segment, (float)(segment->half_width + across) + steps);
	ints shares = __builtin_convertvector(sum * segment->scale + 0.5F, ints);

	if (!segment->smooth)
		shares = shares > 127;
	for (int i = 0; i < LANES; i++)
		coverage[i] = (uint8_t)shares[i];
}

static inline void keep_greater(uint8_t *kept, const uint8_t *fresh)
{
	static const uint8_t clear[LANES];

	if (!memcmp(kept, clear, LANES))
		memcpy(kept, fresh, LANES);
	else
		for (int i = 0; i < LANES; i++)
			kept[i] = MAX(kept[i], fresh[i]);
}

/* Groups of LANES pixels start at multiples of it, so that each is worked out one way only. */
static inline void cover_row(const struct segment *segment, struct tile *tile, int y, int left,
			     int right)
{
	uint8_t *kept = tile_span(tile, y, left, right), fresh[LANES];
	struct scanout_point unit = segment->along;
	double dy = y + 0.5 - segment->start.y;

	for (int x = left; x < right; x += LANES, kept += LANES) {
		double dx = x + 0.5 - segment->start.x;
		double along = dx * unit.x + dy * unit.y, across = dx * unit.y - dy * unit.x;

		if (along > LANES && along < segment->length - LANES)
			cover_body(segment, across, fresh);
		else
			for (int i = 0; i < LANES; i++)
				fresh[i] = cover_near_end(segment, along + i * unit.x,
							  across + i * unit.y);
		keep_greater(kept, fresh);
	}
}

static void cover_segment(const struct segment *segment, struct extent extent, struct tile *tile)
{
	struct scanout_rect area = tile->area, clip = tile->canvas->clip;
	int bottom = area.y + area.height, end = floor_within(extent.bottom + 1, area.y, bottom);
	int first = floor_within(extent.left, area.x, area.x + area.width);
	int last = floor_within(extent.right + 1, area.x, area.x + area.width);
	bool level = fabs(segment->along.y) < 1 / FAR_AWAY;
	double slope = level ? 0 : segment->along.x / segment->along.y;
	double reach = level ? INFINITY
			     : (segment->half_width + segment->straight + segment->minor) /
				       fabs(segment->along.y);

	for (int y = floor_within(extent.top, area.y, bottom); first < last && y < end; y++) {
		double middle = segment->start.x + (y + 0.5 - segment->start.y) * slope + 0.5;
		int left = floor_within(middle - reach, first, last);
		int right = floor_within(middle + reach, first, last);

		if (left >= right)
			continue;
		__builtin_prefetch(canvas_at(tile->canvas, MAX(left, clip.x), y));
		cover_row(segment, tile, y, left & -LANES, right);
	}
}

static bool make_segment(struct segment *segment, const struct stroke *stroke,
			 const struct scanout_point ends[2])
{
	double from[2] = { ends[0].x, ends[0].y }, to[2] = { ends[1].x, ends[1].y };
	double nudge = stroke->smooth ? 0 : HARD_NUDGE, dx, dy, major, minor;

	if (!line_bring_in_range(from, to))
		return false;
	dx = to[0] - from[0];
	dy = to[1] - from[1];
	segment->length = sqrt(dx * dx + dy * dy);
	if (segment->length == 0)
		return false;
	segment->start = (struct scanout_point){ from[0] + nudge, from[1] + nudge / 2 };
	segment->along = (struct scanout_point){ dx / segment->length, dy / segment->length };
	segment->half_width = stroke->half_width;
	segment->smooth = stroke->smooth;
	segment->pixel = stroke->smooth ? 1 : HARD_PIXEL;
	major = MAX(fabs(segment->along.x), fabs(segment->along.y)) * segment->pixel;
	minor = MAX(MIN(fabs(segment->along.x), fabs(segment->along.y)), 1e-4) * segment->pixel;
	segment->straight = (float)((major - minor) / 2);
	segment->minor = (float)minor;
	segment->bend = (float)(0.5 / minor);
	segment->scale = (float)(255 / major);
	return true;
}

static bool same_point(struct scanout_point a, struct scanout_point b)
{
	return a.x == b.x && a.y == b.y;
}

static void cover_stroke(const void *shape, struct tile *tile)
{
	const struct stroke *stroke = shape;
	const struct scanout_point *first = stroke->path.points;
	const struct scanout_point *last = first + stroke->path.count - 1;
	double margin = stroke->half_width + 1;
	double top = tile->area.y - margin, bottom = tile->area.y + tile->area.height + margin;

	for (const struct scanout_point *at = first; at < last; at++) {
		struct segment segment;

		if (MAX(at[0].y, at[1].y) < top || MIN(at[0].y, at[1].y) > bottom ||
		    !make_segment(&segment, stroke, at))
			continue;
		segment.round_start = stroke->closed || at > first;
		segment.round_end = stroke->closed || at + 1 < last;
		cover_segment(&segment, extent_around(at, 2, stroke->half_width), tile);
	}
}

void stroke_draw(struct scanout_canvas *canvas, const struct scanout_point *points, size_t count,
		 struct scanout_color color, double width, bool smooth)
{
	struct stroke stroke = { .half_width = MIN(width, MAX_WIDTH) / 2, .smooth = smooth };

	/* An end that is repeated is still an end. */
	for (; count > 1 && same_point(points[0], points[1]); count--)
		points++;
	while (count > 1 && same_point(points[count - 2], points[count - 1]))
		count--;
	if (count < 2)
		return;
	stroke.path = (struct path){ points, count };
	stroke.closed = same_point(points[0], points[count - 1]);
	figure_draw(canvas,
		    &(struct figure){ .extent = extent_around(points, count, stroke.half_width),
				      .shape = &stroke,
				      .cover = cover_stroke,
				      .color = color });
}
