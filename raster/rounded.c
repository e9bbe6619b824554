// SPDX-License-Identifier: MIT
/*
 * This file draws rounded rectangles, circles, arcs and progress bars. A pixel's coverage follows
 * from how deep it lies in the shape, and the depth also tells how many of the next pixels must be
 * the same.
 */
#include <string.h>

#include "raster/coverage.h"

/* This is far less than a pixel, and far more than any error of rounding. */
#define HAIR 0x1p-12

/* A circle is a box that is all corners. */
struct box {
	struct scanout_point middle, half;
	double radius;
};

struct probe {
	double coverage;
	double depth; /* It is at most the depth behind the nearest edge, and negative outside. */
};

struct rounded {
	struct box outer;
	struct box hole;   /* This is taken out of it, if `hollow`. */
	struct box window; /* Only what is in here is kept, if `windowed`. */
	bool hollow, windowed, hard;

	bool partial, reflex;	       /* The arc is under a whole turn, and over half a turn. */
	struct scanout_point from, to; /* These are unit vectors. */
	struct box caps[2];	       /* Only a hollow arc has this. */
};

static struct box box_between(double left, double top, double right, double bottom, double radius)
{
	struct scanout_point half = { (right - left) / 2, (bottom - top) / 2 };

	return (struct box){ { left + half.x, top + half.y },
			     half,
			     radius > 0 ? MIN(radius, MIN(half.x, half.y)) : 0 };
}

static struct box box_of(struct scanout_rect rect, double radius)
{
	return box_between(rect.x, rect.y, (double)rect_right(rect), (double)rect_bottom(rect),
			   radius);
}

static struct box disc(double x, double y, double radius)
{
	return (struct box){ { x, y }, { radius, radius }, radius };
}

/* The result is how much of a pixel, this far from the middle of a strip, is in it. */
static double overlap(double away, double half)
{
	return MAX(MIN(away + 0.5, half) - MAX(away - 0.5, -half), 0);
}

static ALWAYS_INLINE struct probe probe_box(const struct box *box, double x, double y)
{
	double away_x = fabs(x - box->middle.x), away_y = fabs(y - box->middle.y);
	double corner_x = away_x - box->half.x + box->radius;
	double corner_y = away_y - box->half.y + box->radius;
	struct probe probe = { overlap(away_x, box->half.x) * overlap(away_y, box->half.y),
			       box->radius - MAX(corner_x, corner_y) };
	double out = corner_x * corner_x + corner_y * corner_y, bulge, curved;

	if (corner_x < 0 || corner_y < 0 || out == 0 || probe.depth < -1)
		return probe;
	out = sqrt(out);
	probe.depth = box->radius - out;
	if (fabs(probe.depth) > 1)
		return (struct probe){ probe.depth > 0 ? probe.coverage : 0, probe.depth };
	/* Within one pixel a curve falls this far short of its tangent, on average. */
	bulge = box->radius / (24 * MAX(box->radius * box->radius, 0.25));
	curved = edge_coverage((probe.depth - bulge) * out, corner_x, corner_y);
	probe.coverage = MIN(probe.coverage, curved);
	return probe;
}

static struct probe outside(struct probe probe)
{
	return (struct probe){ 1 - probe.coverage, -probe.depth };
}

static struct probe both(struct probe a, struct probe b)
{
	return (struct probe){ MIN(a.coverage, b.coverage), MIN(a.depth, b.depth) };
}

/* The wedge runs clockwise from one unit vector to another, which is at most half a turn. */
static struct probe probe_wedge(struct scanout_point from, struct scanout_point to, double x,
				double y)
{
	double past = from.x * y - from.y * x, before = to.y * x - to.x * y;
	double a = edge_coverage(past, from.x, from.y), b = edge_coverage(before, to.x, to.y);
	/* Where both edges cross a pixel, they face each other, are square, or run together. */
	double cosine = from.x * to.x + from.y * to.y;
	double parallel = cosine > 0 ? MAX(a + b - 1, 0) : MIN(a, b);

	return (struct probe){ a * b + (parallel - a * b) * fabs(cosine), MIN(past, before) };
}

static struct probe cut_to_arc(const struct rounded *shape, struct probe ring, double x, double y)
{
	double dx = x - shape->outer.middle.x, dy = y - shape->outer.middle.y;
	struct probe wedge = shape->reflex ? outside(probe_wedge(shape->to, shape->from, dx, dy))
					   : probe_wedge(shape->from, shape->to, dx, dy);
	struct probe arc = { ring.coverage * wedge.coverage, MIN(ring.depth, wedge.depth) };

	for (int i = 0; shape->hollow && i < 2; i++) {
		struct probe cap = probe_box(&shape->caps[i], x, y);

		arc = (struct probe){ MAX(arc.coverage, cap.coverage), MAX(arc.depth, cap.depth) };
	}
	return arc;
}

static struct probe probe_shape(const struct rounded *shape, double x, double y)
{
	struct probe probe = probe_box(&shape->outer, x, y);

	if (shape->hollow) {
		struct probe hole = probe_box(&shape->hole, x, y);

		probe = (struct probe){ probe.coverage - hole.coverage,
					MIN(probe.depth, -hole.depth) };
	}
	if (shape->windowed)
		probe = both(probe, probe_box(&shape->window, x, y));
	return shape->partial && probe.depth > -1 ? cut_to_arc(shape, probe, x, y) : probe;
}

/* The result is how far right of x the box is the same all along a row. */
static double straight_ahead(const struct box *box, double x)
{
	double half = box->half.x - box->radius - 1;

	return x < box->middle.x - half ? 0 : box->middle.x + half - x;
}

static double same_ahead(const struct rounded *shape, double x, double depth)
{
	double straight = straight_ahead(&shape->outer, x);

	if (shape->hollow)
		straight = MIN(straight, straight_ahead(&shape->hole, x));
	if (shape->windowed)
		straight = MIN(straight, straight_ahead(&shape->window, x));
	return MAX(straight, fabs(depth) - 1);
}

static void cover_rounded(const void *data, struct tile *tile)
{
	const struct rounded *shape = data;
	struct scanout_rect area = tile->area;
	int right = area.x + area.width;

	for (int y = area.y; y < area.y + area.height; y++) {
		for (int x = area.x, run; x < right; x += run) {
			struct probe probe = probe_shape(shape, x + 0.5, y + 0.5);
			uint8_t coverage =
				coverage_byte(shape->hard ? probe.depth > -HAIR : probe.coverage);

			run = floor_within(same_ahead(shape, x + 0.5, probe.depth), 1, right - x);
			if (coverage)
				memset(tile_span(tile, y, x, x + run), coverage, (size_t)run);
		}
	}
}

static void draw_rounded(struct scanout_canvas *canvas, const struct rounded *shape,
			 struct scanout_color color)
{
	struct scanout_point middle = shape->outer.middle, half = shape->outer.half;

	figure_draw(canvas, &(struct figure){ .extent = { middle.x - half.x, middle.y - half.y,
							  middle.x + half.x, middle.y + half.y },
					      .shape = shape,
					      .cover = cover_rounded,
					      .color = color });
}

static struct box inset(struct box box, double by)
{
	return (struct box){ box.middle,
			     { box.half.x - by, box.half.y - by },
			     MAX(box.radius - by, 0) };
}

static struct rounded stroked(struct box outer, const struct scanout_shape_options *options)
{
	double stroke = options ? options->stroke : 0;
	struct rounded shape = { .outer = outer, .hard = options && options->hard_edges };

	if (shape.hard) {
		/* A centre on the outline is out, and one on the hole's is in, so a ring has no
		 * gap. */
		shape.outer = inset(outer, 2 * HAIR);
		stroke = stroke > 0 ? MAX(stroke, 1) : 0;
	}
	shape.hollow = stroke > 0 && stroke < MIN(outer.half.x, outer.half.y);
	shape.hole = inset(shape.outer, stroke);
	return shape;
}

void scanout_draw_rect(struct scanout_canvas *canvas, struct scanout_rect rect, double radius,
		       struct scanout_color color, const struct scanout_shape_options *options)
{
	struct rounded shape = stroked(box_of(rect, radius), options);

	if (!shape.hollow && shape.outer.radius == 0)
		scanout_fill_rect(canvas, rect, color);
	else
		draw_rounded(canvas, &shape, color);
}

static struct scanout_point clock_hand(double degrees)
{
	double radians = fmod(degrees, 360) * (M_PI / 180);

	return (struct scanout_point){ sin(radians), -cos(radians) };
}

static struct box cap_at(const struct rounded *shape, struct scanout_point hand)
{
	double out = (shape->outer.radius + shape->hole.radius) / 2;

	return disc(shape->outer.middle.x + hand.x * out, shape->outer.middle.y + hand.y * out,
		    shape->outer.radius - out);
}

void scanout_draw_arc(struct scanout_canvas *canvas, double x, double y, double radius, double from,
		      double to, struct scanout_color color,
		      const struct scanout_shape_options *options)
{
	struct rounded shape =
		stroked(disc(kept_near(x), kept_near(y), kept_near(radius)), options);
	double sweep = to < from ? to - from + 360 : to - from;

	if (!isfinite(x) || !isfinite(y) || !isfinite(radius) || !isfinite(from) || !isfinite(to) ||
	    radius <= 0 || from == to)
		return;
	if (sweep > 0 && sweep < 360) {
		shape.partial = true;
		shape.reflex = sweep > 180;
		shape.from = clock_hand(from);
		shape.to = clock_hand(to);
		shape.caps[0] = cap_at(&shape, shape.from);
		shape.caps[1] = cap_at(&shape, shape.to);
	}
	draw_rounded(canvas, &shape, color);
}

void scanout_draw_circle(struct scanout_canvas *canvas, double x, double y, double radius,
			 struct scanout_color color, const struct scanout_shape_options *options)
{
	scanout_draw_arc(canvas, x, y, radius, 0, 360, color, options);
}

void scanout_draw_progress(struct scanout_canvas *canvas, struct scanout_rect rect, double radius,
			   double share, struct scanout_color color)
{
	struct rounded shape = { .outer = box_of(rect, radius), .windowed = true };

	if (isnan(share) || share == 0)
		return;
	/* A whole bar slides in, so that it keeps its round end however little of it shows. */
	shape.window = shape.outer;
	shape.window.middle.x += (CLAMP(share, -1, 1) - copysign(1, share)) * rect.width;
	draw_rounded(canvas, &shape, color);
}
