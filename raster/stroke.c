// SPDX-License-Identifier: MIT
/*
 * This file draws smooth and wide lines. Each segment is the strip between two edges, and a pixel
 * takes the most that any segment gives it, so joints and crossings are blended once.
 */
#include "raster/coverage.h"
#include "raster/kernels/kernels.h"
#include "raster/line.h"

#define MAX_WIDTH 1e9
/* A hard edge is the smooth edge of a pixel this small, moved so that it meets no centre. */
#define HARD_PIXEL 0x1p-20
#define HARD_NUDGE 0x1p-10
/* Within these, a trace's numbers cannot overflow. */
#define TRACE_MAX_WIDTH 4
#define TRACE_RANGE	0x1p19

struct stroke {
	struct path path;
	double half_width;
	bool smooth, closed;
};

struct segment {
	struct scanout_point start, along; /* `along` is a unit vector. */
	double length, half_width;
	double pixel; /* This is the side of the square that is sampled. */
	bool round_start, round_end, smooth;
	/* A group that starts within this reach of this far along is clear of both ends. */
	double body_middle, body_reach;
	double slope, reach; /* A row is covered this far each side of the line. */
	double scale;	     /* This converts from pixels to the units of `strip`. */
	struct strip strip;
	strip_kernel *cover;
};

static double between_edges(const struct segment *segment, double depth, double other_depth)
{
	double nx = segment->along.y * segment->pixel, ny = segment->along.x * segment->pixel;

	return edge_coverage(depth, nx, ny) + edge_coverage(other_depth, nx, ny) - 1;
}

static uint8_t cover_pixel(const struct segment *segment, double along, double across)
{
	double past_start = segment->round_start ? INFINITY : along;
	double before_end = segment->round_end ? INFINITY : segment->length - along;
	double beyond = MAX(segment->round_start ? -along : 0,
			    segment->round_end ? along - segment->length : 0);
	double coverage;

	if (beyond > 0)
		across = sqrt(across * across + beyond * beyond);
	coverage =
		between_edges(segment, segment->half_width - across, segment->half_width + across) *
		between_edges(segment, past_start, before_end);
	return coverage_byte(segment->smooth ? coverage : coverage > 0.5);
}

/* No edge that is further than this from a group's first pixel crosses the group. */
static inline int16_t strip_depth(double depth)
{
	return (int16_t)CLAMP(depth, -(STRIP_PIXELS + 0.5) * STRIP_UNIT,
			      (STRIP_PIXELS + 0.5) * STRIP_UNIT);
}

/* Groups of pixels start at round columns, so that each pixel is worked out one way only. */
static inline void cover_row(const struct segment *segment, struct tile *tile, int y, int left,
			     int right)
{
	int x = left & -STRIP_PIXELS;
	uint8_t *kept = tile_span(tile, y, x, right);
	struct scanout_point unit = segment->along;
	double dy = y + 0.5 - segment->start.y, half = segment->half_width;

	for (; x < right; x += STRIP_PIXELS, kept += STRIP_PIXELS) {
		double dx = x + 0.5 - segment->start.x;
		double along = dx * unit.x + dy * unit.y, across = dx * unit.y - dy * unit.x;
		bool near_end = fabs(along - segment->body_middle) >= segment->body_reach;

		if (!near_end && segment->smooth) {
			segment->cover(kept, &segment->strip,
				       strip_depth((half - across) * segment->scale),
				       strip_depth((half + across) * segment->scale));
			continue;
		}
		for (int i = MAX(left - x, 0); i < MIN(right - x, STRIP_PIXELS); i++) {
			double aside = across + i * unit.y;

			if (near_end && kept[i] < 255) {
				uint8_t fresh = cover_pixel(segment, along + i * unit.x, aside);

				kept[i] = MAX(kept[i], fresh);
			} else if (!near_end && fabs(aside) < half) {
				kept[i] = 255;
			}
		}
	}
}

/* This is where the line crosses the row, plus the half that rounds to a pixel's edge. */
static double middle_of_row(const struct segment *segment, int y)
{
	return segment->start.x + (y + 0.5 - segment->start.y) * segment->slope + 0.5;
}

static void cover_segment(const struct segment *segment, struct extent extent, struct tile *tile)
{
	struct scanout_rect area = tile->area, clip = tile->canvas->clip;
	int bottom = area.y + area.height, end = floor_within(extent.bottom + 1, area.y, bottom);
	int first = floor_within(extent.left, area.x, area.x + area.width);
	int last = floor_within(extent.right + 1, area.x, area.x + area.width);

	for (int y = floor_within(extent.top, area.y, bottom); first < last && y < end; y++) {
		double middle = middle_of_row(segment, y);
		int left = floor_within(middle - segment->reach, first, last);
		int right = floor_within(middle + segment->reach, first, last);

		if (left >= right)
			continue;
		__builtin_prefetch(canvas_at(tile->canvas, MAX(left, clip.x), y));
		cover_row(segment, tile, y, left, right);
	}
}

static void prepare_body(struct segment *segment)
{
	double x = fabs(segment->along.x), y = fabs(segment->along.y);
	double scale = STRIP_UNIT / MAX(x, y), spread = (STRIP_PIXELS - 1) * segment->along.x;
	int minor = (int)(MIN(x, y) * scale) & ~1;
	bool level = y < 1 / FAR_AWAY;

	segment->slope = level ? 0 : segment->along.x / segment->along.y;
	segment->reach = level ? INFINITY : (segment->half_width + (x + y) / 2) / y;
	segment->body_middle = (segment->length - spread) / 2;
	segment->body_reach = (segment->length - fabs(spread)) / 2 - 1;
	segment->scale = scale;
	segment->cover = kernels()->strip;
	for (int i = 0; i < STRIP_PIXELS; i++)
		segment->strip.steps[i] = (int16_t)(i * segment->along.y * scale);
	/* The corner that so flat an edge cuts off is too small to show, or for `bend` to hold. */
	if (minor <= 32)
		minor = 0;
	segment->strip.straight = (int16_t)((STRIP_UNIT - minor) / 2);
	segment->strip.reach = (int16_t)((STRIP_UNIT + minor) / 2);
	segment->strip.bend = (uint16_t)(minor ? (32 << 16) / minor : 0);
}

static bool make_segment(struct segment *segment, const struct stroke *stroke,
			 const struct scanout_point ends[2])
{
	double from[2] = { ends[0].x, ends[0].y }, to[2] = { ends[1].x, ends[1].y };
	double nudge = stroke->smooth ? 0 : HARD_NUDGE, dx, dy;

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
	prepare_body(segment);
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

static int64_t to_fixed(double value)
{
	return (int64_t)(value * (1 << TRACE_BITS));
}

/* It starts from row 0 and gets to the clip in whole numbers, so the clip changes nothing. */
static void trace_body(struct scanout_canvas *canvas, const struct segment *segment, int top,
		       int bottom, uint32_t pixel)
{
	double by_x = segment->along.y * segment->scale, by_y = -segment->along.x * segment->scale;
	struct trace trace = {
		.strip = segment->strip,
		.clip_left = canvas->clip.x,
		.clip_right = canvas->clip.x + canvas->clip.width,
		.left = to_fixed(middle_of_row(segment, 0) - segment->reach),
		.span = to_fixed(2 * segment->reach),
		.slope = to_fixed(segment->slope),
		.half_width = (int)(segment->half_width * segment->scale + 0.5),
		.across =
			to_fixed((0.5 - segment->start.x) * by_x + (0.5 - segment->start.y) * by_y),
		.across_by_x = to_fixed(by_x),
		.across_by_y = to_fixed(by_y),
	};

	trace.left += top * trace.slope;
	trace.across += top * trace.across_by_y;
	kernels()->trace(canvas_at(canvas, canvas->clip.x, top), canvas->stride / 4, &trace, pixel,
			 bottom - top);
}

/* One thin segment cannot overlap itself, so only the rows near its ends need a tile. */
static bool draw_lone_segment(struct scanout_canvas *canvas, const struct stroke *stroke,
			      struct figure figure)
{
	struct extent whole = figure.extent;
	double margin = 2 * stroke->half_width + 2;
	int last = canvas->clip.y + canvas->clip.height;
	int top = floor_within(whole.top + margin, canvas->clip.y, last);
	int bottom = floor_within(whole.bottom - margin, top, last);
	struct segment segment;

	if (stroke->path.count != 2 || !stroke->smooth ||
	    2 * stroke->half_width > TRACE_MAX_WIDTH || canvas->format != SCANOUT_FORMAT_XRGB8888 ||
	    top == bottom || whole.bottom - whole.top < 2 * margin ||
	    MAX(MAX(-whole.left, -whole.top), MAX(whole.right, whole.bottom)) > TRACE_RANGE ||
	    !make_segment(&segment, stroke, stroke->path.points))
		return false;
	figure.extent.bottom = top;
	figure_draw(canvas, &figure);
	trace_body(canvas, &segment, top, bottom, scanout_color_to_argb(figure.color));
	figure.extent.top = bottom;
	figure.extent.bottom = whole.bottom;
	figure_draw(canvas, &figure);
	return true;
}

void stroke_draw(struct scanout_canvas *canvas, const struct scanout_point *points, size_t count,
		 struct scanout_color color, double width, bool smooth)
{
	struct stroke stroke = { .half_width = MIN(width, MAX_WIDTH) / 2, .smooth = smooth };
	struct figure figure = { .shape = &stroke, .cover = cover_stroke, .color = color };

	/* An end that is repeated is still an end. */
	for (; count > 1 && same_point(points[0], points[1]); count--)
		points++;
	while (count > 1 && same_point(points[count - 2], points[count - 1]))
		count--;
	if (count < 2)
		return;
	stroke.path = (struct path){ points, count, false };
	stroke.closed = same_point(points[0], points[count - 1]);
	figure.extent = extent_around(points, count, stroke.half_width);
	if (!draw_lone_segment(canvas, &stroke, figure))
		figure_draw(canvas, &figure);
}
