// SPDX-License-Identifier: MIT
/* Traces polygons, and smooth or wide polylines, straight from the caller's points. */
#include "raster/polygon.h"

#include "raster/path/stroker.h"
#include "raster/path/trace.h"

/* A line that is cut down to FAR_AWAY along its length may still lie this far out to the side. */
#define FAR_ASIDE (4 * FAR_AWAY)

struct polygon {
	const struct scanout_point *points;
	size_t count;
};

struct polyline {
	const struct scanout_point *points;
	size_t count;
	struct scanout_path_options pen;
};

static bool trace_polygon(const void *data, struct edges *edges)
{
	const struct polygon *polygon = data;

	edges_move(edges, point_kept_near(polygon->points[polygon->count - 1]));
	for (size_t i = 0; i < polygon->count; i++) {
		if (!point_is_finite(polygon->points[i]))
			return false;
		edges_line(edges, point_kept_near(polygon->points[i]));
	}
	return true;
}

void polygon_draw(const struct brush *brush, const struct scanout_point *points, size_t count,
		  bool hard)
{
	struct polygon polygon = { points, count };

	if (count)
		figure_draw(&(struct figure){ trace_polygon, &polygon, { .hard = hard } }, brush);
}

void scanout_draw_polygon(struct scanout_canvas *canvas, const struct scanout_point *points,
			  size_t count, struct scanout_color color,
			  const struct scanout_shape_options *options)
{
	struct brush brush;

	brush_init(&brush, canvas, &(struct scanout_paint){ .color = color });
	polygon_draw(&brush, points, count, options && options->hard_edges);
}

bool line_bring_in_range(double from[2], double to[2])
{
	double *ends[2] = { from, to };
	double delta[2] = { to[0] / 2 - from[0] / 2, to[1] / 2 - from[1] / 2 };
	int major = fabs(delta[1]) > fabs(delta[0]), minor = !major;
	const double *nearer = ends[fabs(to[major]) < fabs(from[major])];
	double slope = delta[major] != 0 ? delta[minor] / delta[major] : 0;
	double intercept = nearer[minor] - slope * nearer[major];

	if (!isfinite(delta[0]) || !isfinite(delta[1]))
		return false;
	for (int i = 0; i < 2; i++) {
		if (fabs(ends[i][major]) > FAR_AWAY) {
			ends[i][major] = copysign(FAR_AWAY, ends[i][major]);
			ends[i][minor] = intercept + slope * ends[i][major];
		}
		if (fabs(ends[i][minor]) > FAR_ASIDE)
			return false;
	}
	return true;
}

static bool is_near(struct scanout_point point)
{
	return fabs(point.x) <= FAR_AWAY && fabs(point.y) <= FAR_AWAY;
}

/* A segment with an end that is far away, or is no number, is cut off from its neighbour there. */
static void stroke_segment(struct stroker *stroker, const struct scanout_point ends[2],
			   struct scanout_point nudge)
{
	double from[2] = { ends[0].x, ends[0].y }, to[2] = { ends[1].x, ends[1].y };

	if ((is_near(ends[0]) && is_near(ends[1])) || line_bring_in_range(from, to)) {
		struct piece piece = straight_piece(point_at(from[0] + nudge.x, from[1] + nudge.y),
						    point_at(to[0] + nudge.x, to[1] + nudge.y));

		if (piece.length > 0)
			stroker_add(stroker, &piece);
	}
	if (!is_near(ends[1]))
		stroker_gap(stroker);
}

/* The part of a disc about the start of a line that lies beyond its end. */
static void trace_overhang(struct edges *edges, struct piece line, double radius)
{
	double cosine = line.length / radius, sine = sqrt(1 - cosine * cosine);
	struct scanout_point way = line.leaving, ahead = point_times(way, cosine);
	struct scanout_point first = point_along(ahead, point_turned(way), -sine);
	struct scanout_point last = point_along(ahead, point_turned(way), sine);
	struct bend bend;

	bend_init(&bend, radius, cosine, edges->tolerance);
	edges_move(edges, point_along(line.from, first, radius));
	arc_between(edges, &bend, line.from, first, way);
	edges_line(edges, point_along(line.from, way, radius));
	arc_between(edges, &bend, line.from, way, last);
	edges_line(edges, point_along(line.from, last, radius));
	edges_close(edges);
}

/* A joint is a whole disc, so one that is next to a square end shows behind it. */
static void round_joints_near(const struct stroker *stroker, const struct scanout_point *end,
			      const struct scanout_point *other_end, struct scanout_point nudge)
{
	ptrdiff_t step = end < other_end ? 1 : -1;

	for (const struct scanout_point *at = end + step;
	     !point_equal(*at, *other_end) && is_near(*at); at += step) {
		struct piece back =
			straight_piece(point_along(*at, nudge, 1), point_along(*end, nudge, 1));

		if (!(back.length < stroker->half_width))
			break;
		if (back.length > 0 && !point_equal(*at, at[-step]))
			trace_overhang(stroker->edges, back, stroker->half_width);
	}
}

static bool trace_polyline(const void *data, struct edges *edges)
{
	const struct polyline *line = data;
	const struct scanout_point *first = line->points, *last = first + line->count - 1;
	struct scanout_point nudge = line->pen.hard_edges ? HARD_NUDGE : point_at(0, 0);
	struct stroker stroker;

	stroker_init(&stroker, edges, &line->pen);
	if (!point_equal(*first, *last)) {
		round_joints_near(&stroker, first, last, nudge);
		round_joints_near(&stroker, last, first, nudge);
		stroker_gap(&stroker);
	}
	for (const struct scanout_point *at = first; at < last; at++)
		stroke_segment(&stroker, at, nudge);
	stroker_end(&stroker, true);
	return true;
}

void polyline_draw(struct scanout_canvas *canvas, const struct scanout_point *points, size_t count,
		   struct scanout_color color, double width, bool smooth)
{
	struct polyline line = {
		points, count, { .hard_edges = !smooth, .width = width, .join = SCANOUT_JOIN_ROUND }
	};
	struct brush brush;

	brush_init(&brush, canvas, &(struct scanout_paint){ .color = color });
	if (count > 1)
		figure_draw(&(struct figure){ trace_polyline, &line, { .hard = !smooth } }, &brush);
}
