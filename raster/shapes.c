// SPDX-License-Identifier: MIT
/* Rounded rectangles, circles, arcs and progress bars. Outlines run clockwise, holes do not. */
#include "raster/shapes.h"

#include "raster/path/arc.h"
#include "raster/path/figure.h"

/*
 * Hard outlines move by this, which is far less than a pixel and more than any rounding. A centre
 * on a circle is then outside it, so that a ring has no gap, and one on a pie's cut is in the pie.
 */
#define HAIR 0x1p-12

struct rounded_box rounded_box_of(struct scanout_rect rect, double radius)
{
	return (struct rounded_box){
		.box = extent_of_rect(rect),
		.radius = radius > 0 ? MIN(radius, MIN(rect.width, rect.height) / 2.0) : 0,
	};
}

static double stroke_of(double stroke, bool hard)
{
	return stroke > 0 ? (hard ? MAX(stroke, 1) + 2 * HAIR : stroke) : 0;
}

/* The degrees that a corner loses where it meets another, in a side that is too short for both. */
static double corner_cut(double side, double radius)
{
	return side < 2 * radius ? asin(1 - side / (2 * radius)) * (180 / M_PI) : 0;
}

static void trace_round_box(struct edges *edges, struct extent box, double radius, bool clockwise)
{
	struct extent inner = extent_grown(box, -radius);
	struct scanout_point middles[4] = { { inner.right, inner.top },
					    { inner.right, inner.bottom },
					    { inner.left, inner.bottom },
					    { inner.left, inner.top } };
	double cuts[2] = { corner_cut(box.right - box.left, radius),
			   corner_cut(box.bottom - box.top, radius) };
	struct bend quarter;

	bend_init(&quarter, radius, 0, edges->tolerance);
	for (int i = 0; i < 4; i++) {
		int corner = clockwise ? i : 3 - i;
		double ends[2] = { 90 * corner + cuts[corner & 1],
				   90 * (corner + 1) - cuts[~corner & 1] };

		if (!i)
			edges_move(edges, arc_point(middles[corner], radius, ends[!clockwise]));
		arc_trace(edges, &quarter, middles[corner], ends[!clockwise], ends[clockwise]);
	}
	edges_close(edges);
}

static bool trace_box(const void *data, struct edges *edges)
{
	const struct rounded_box *shape = data;
	double inset = shape->hard ? HAIR : 0, stroke = stroke_of(shape->stroke, shape->hard);
	struct extent box = extent_grown(shape->box, -inset), hole = extent_grown(box, -stroke);

	trace_round_box(edges, box, MAX(shape->radius - inset, 0), true);
	if (stroke > 0 && hole.left < hole.right && hole.top < hole.bottom)
		trace_round_box(edges, hole, MAX(shape->radius - inset - stroke, 0), false);
	return true;
}

static bool is_on_grid(struct extent box)
{
	return box.left == floor(box.left) && box.top == floor(box.top) &&
	       box.right == floor(box.right) && box.bottom == floor(box.bottom);
}

/* The pixels that an extent touches, on any canvas. */
static struct scanout_rect pixels_of(struct extent box)
{
	int x = floor_within(box.left, 0, SCANOUT_MAX_SIDE),
	    y = floor_within(box.top, 0, SCANOUT_MAX_SIDE);

	return (struct scanout_rect){ x, y, floor_within(ceil(box.right), x, SCANOUT_MAX_SIDE) - x,
				      floor_within(ceil(box.bottom), y, SCANOUT_MAX_SIDE) - y };
}

void rounded_box_draw(struct scanout_canvas *canvas, const struct rounded_box *shape,
		      const struct scanout_paint *paint)
{
	struct rounded_box near = *shape;
	struct brush brush;

	if (!(shape->box.left < shape->box.right && shape->box.top < shape->box.bottom))
		return;
	near.box = extent_between(point_kept_near(point_at(shape->box.left, shape->box.top)),
				  point_kept_near(point_at(shape->box.right, shape->box.bottom)));
	near.radius = shape->radius > 0 ? MIN(shape->radius, FAR_AWAY) : 0;
	brush_init(&brush, canvas, paint);
	if (near.radius == 0 && !(near.stroke > 0) && is_on_grid(near.box))
		brush_rect(&brush, pixels_of(near.box));
	else
		figure_draw(&(struct figure){ trace_box, &near, { .hard = shape->hard } }, &brush);
}

void scanout_draw_rect(struct scanout_canvas *canvas, struct scanout_rect rect, double radius,
		       struct scanout_color color, const struct scanout_shape_options *options)
{
	struct rounded_box shape = rounded_box_of(rect, radius);

	shape.stroke = options ? options->stroke : 0;
	shape.hard = options && options->hard_edges;
	rounded_box_draw(canvas, &shape, &(struct scanout_paint){ .color = color });
}

void scanout_draw_progress(struct scanout_canvas *canvas, struct scanout_rect rect, double radius,
			   double share, struct scanout_color color)
{
	struct rounded_box shape = rounded_box_of(rect, radius);

	if (share > 0)
		shape.box.right = shape.box.left + MIN(share, 1) * rect.width;
	else if (share < 0)
		shape.box.left = shape.box.right + MAX(share, -1) * rect.width;
	else
		return;
	rounded_box_draw(canvas, &shape, &(struct scanout_paint){ .color = color });
}

/*
 * Normalises a sector to start within a turn of 0 and span at most a turn. An invalid sector gets
 * no sweep.
 */
static struct sector in_range(const struct sector *shape)
{
	struct sector plain = *shape;
	double sweep = shape->to - shape->from + (shape->to < shape->from ? 360 : 0);

	if (!point_is_finite(shape->middle) || !isfinite(shape->radius) || !isfinite(shape->from) ||
	    !isfinite(shape->to) || shape->radius <= 0)
		return (struct sector){ 0 };
	plain.middle = point_kept_near(shape->middle);
	plain.radius = MAX(MIN(shape->radius, FAR_AWAY) - (shape->hard ? HAIR : 0), 0);
	plain.stroke = stroke_of(shape->stroke, shape->hard);
	if (plain.stroke >= plain.radius)
		plain.stroke = 0;
	plain.from = fmod(shape->from, 360);
	plain.to = plain.from + (shape->from == shape->to ? 0 : sweep > 0 ? MIN(sweep, 360) : 360);
	return plain;
}

/* Continues from the pen round a ring's end: towards the middle at `to`, and away at `from`. */
static void trace_cap(struct edges *edges, const struct sector *ring, double degrees, double way)
{
	double half = ring->stroke / 2;
	struct scanout_point middle = arc_point(ring->middle, ring->radius - half, degrees);
	struct scanout_point out = point_times(clock_hand(degrees), way), ahead = point_turned(out);
	struct bend quarter;

	if (ring->cap == SCANOUT_CAP_ROUND) {
		bend_init(&quarter, half, 0, edges->tolerance);
		arc_between(edges, &quarter, middle, out, ahead);
		edges_line(edges, point_along(middle, ahead, half));
		arc_between(edges, &quarter, middle, ahead, point_times(out, -1));
	} else if (ring->cap == SCANOUT_CAP_SQUARE) {
		edges_line(edges, point_along(point_along(middle, ahead, half), out, half));
		edges_line(edges, point_along(point_along(middle, ahead, half), out, -half));
	}
}

static void trace_circle(struct edges *edges, const struct bend *quarter,
			 struct scanout_point middle, double turn)
{
	edges_move(edges, arc_point(middle, quarter->radius, 0));
	arc_trace(edges, quarter, middle, 0, turn);
}

static void trace_pie(struct edges *edges, const struct sector *pie, const struct bend *quarter)
{
	double hair = pie->hard ? HAIR : 0, wider = hair / MAX(pie->radius, 1) * (180 / M_PI);

	edges_move(edges, arc_point(pie->middle, hair, pie->from - 90));
	arc_trace(edges, quarter, pie->middle, pie->from - wider, pie->to + wider);
	edges_line(edges, arc_point(pie->middle, hair, pie->to + 90));
	if (pie->to - pie->from < 180)
		edges_line(edges, arc_point(pie->middle, -hair, (pie->from + pie->to) / 2));
	edges_close(edges);
}

static bool trace_sector(const void *data, struct edges *edges)
{
	const struct sector *shape = data;
	bool is_ring = shape->stroke > 0;
	struct bend outer, inner;

	bend_init(&outer, shape->radius, 0, edges->tolerance);
	if (is_ring)
		bend_init(&inner, shape->radius - shape->stroke, 0, edges->tolerance);
	if (shape->to >= shape->from + 360) {
		trace_circle(edges, &outer, shape->middle, 360);
		if (is_ring)
			trace_circle(edges, &inner, shape->middle, -360);
	} else if (is_ring) {
		edges_move(edges, arc_point(shape->middle, shape->radius, shape->from));
		arc_trace(edges, &outer, shape->middle, shape->from, shape->to);
		trace_cap(edges, shape, shape->to, 1);
		arc_trace(edges, &inner, shape->middle, shape->to, shape->from);
		trace_cap(edges, shape, shape->from, -1);
		edges_close(edges);
	} else {
		trace_pie(edges, shape, &outer);
	}
	return true;
}

void sector_draw(struct scanout_canvas *canvas, const struct sector *shape,
		 const struct scanout_paint *paint)
{
	struct sector plain = in_range(shape);
	struct brush brush;

	brush_init(&brush, canvas, paint);
	if (plain.to > plain.from)
		figure_draw(&(struct figure){ trace_sector, &plain, { .hard = shape->hard } },
			    &brush);
}

/* The pixels that an end of a sector can change, as it moves between two angles. */
static struct scanout_rect swept(const struct sector *shape, double a, double b)
{
	/* The chord that an end is on changes too, and is no longer than this. */
	double margin = sqrt(shape->radius * 8 * SMOOTH_TOLERANCE) + 1;
	double half = shape->stroke / 2, radius = shape->radius - half, from = MIN(a, b),
	       to = MAX(a, b);
	struct extent box = extent_between(arc_point(shape->middle, radius, from),
					   arc_point(shape->middle, radius, to));

	if (a == b)
		return (struct scanout_rect){ 0 };
	for (int quarter = (int)ceil(from / 90); quarter * 90 < to; quarter++)
		box = extent_with(box, arc_point(shape->middle, radius, quarter * 90));
	if (shape->stroke == 0)
		box = extent_with(box, shape->middle);
	return pixels_of(extent_grown(
		box, margin + half * (shape->cap == SCANOUT_CAP_SQUARE ? M_SQRT2 : 1)));
}

bool sector_difference(const struct sector *a, const struct sector *b, struct scanout_rect ends[2])
{
	struct sector old = in_range(a), new = in_range(b);
	double turns = 360 * round((old.from - new.from) / 360);

	if (!point_equal(old.middle, new.middle) || old.radius != new.radius ||
	    old.stroke != new.stroke || old.cap != new.cap || old.hard != new.hard)
		return false;
	ends[0] = swept(&old, old.from, new.from + turns);
	ends[1] = swept(&old, old.to, new.to + turns);
	return true;
}

void scanout_draw_arc(struct scanout_canvas *canvas, double x, double y, double radius, double from,
		      double to, struct scanout_color color,
		      const struct scanout_shape_options *options)
{
	struct sector shape = { .middle = { x, y },
				.radius = radius,
				.from = from,
				.to = to,
				.stroke = options ? options->stroke : 0,
				.cap = SCANOUT_CAP_ROUND,
				.hard = options && options->hard_edges };

	sector_draw(canvas, &shape, &(struct scanout_paint){ .color = color });
}

void scanout_draw_circle(struct scanout_canvas *canvas, double x, double y, double radius,
			 struct scanout_color color, const struct scanout_shape_options *options)
{
	scanout_draw_arc(canvas, x, y, radius, 0, 360, color, options);
}
