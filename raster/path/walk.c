// SPDX-License-Identifier: MIT
/*
 * Flattens a path's contours into pieces.
 *
 * How a curve is cut never depends on a clip, since a stroke and its dashes would show it.
 */
#include "raster/path/walk.h"

/* A curve that needs more pieces is halved first, so that each half gets only what it needs. */
#define MAX_EVEN_PIECES 48

struct walker {
	const struct walk *walk;
	struct piece piece; /* the latest */
	size_t count;
	enum walk_result result;
};

/* The polynomial ((a t + b) t + c) t + d. */
struct cubic {
	struct scanout_point a, b, c, d;
};

static struct scanout_point placed(const struct walk *walk, struct scanout_point p)
{
	const struct scanout_transform *by = walk->transform;

	if (by)
		p = point_at(by->a * p.x + by->c * p.y + by->e, by->b * p.x + by->d * p.y + by->f);
	return point_along(point_kept_near(p), walk->nudge, 1);
}

static void emit_piece(struct walker *walker)
{
	if (walker->result != WALK_DONE)
		return;
	if (++walker->count > SCANOUT_PATH_MAX_POINTS)
		walker->result = WALK_TOO_LONG;
	else if (!walker->walk->add(walker->walk->context, &walker->piece))
		walker->result = WALK_STOPPED;
}

static void walk_line(struct walker *walker, struct scanout_point to)
{
	struct piece piece = { .from = walker->piece.to, .to = to };

	if (walker->walk->for_stroke) {
		piece = straight_piece(piece.from, to);
		/* A rounding error between two points that should coincide has no direction. */
		if (piece.length < walker->walk->tolerance * 0x1p-12)
			return;
	}
	walker->piece = piece;
	emit_piece(walker);
}

static struct scanout_point unit_or(struct scanout_point vector, struct scanout_point otherwise)
{
	double length = point_length(vector);

	return length > NO_LENGTH ? point_times(vector, 1 / length) : otherwise;
}

/* Returns the tangent at `end`, from the nearest control point that differs from it. */
static struct scanout_point way_from(const struct scanout_point *end, ptrdiff_t step, double least)
{
	int i = 1;

	while (i < 3 && point_length(point_minus(end[i * step], *end)) < least)
		i++;
	return unit_or(point_times(point_minus(end[i * step], *end), (double)step), point_at(1, 0));
}

static struct cubic cubic_through(const struct scanout_point p[4])
{
	struct scanout_point first = point_minus(p[1], p[0]), second = point_minus(p[2], p[1]);

	return (struct cubic){ point_along(point_minus(p[3], p[0]), second, -3),
			       point_times(point_minus(second, first), 3), point_times(first, 3),
			       p[0] };
}

/* The corners are pushed out against the curve's bend, so that the chords hold its area. */
static void walk_evenly(struct walker *walker, const struct scanout_point p[4], int count,
			bool smooth)
{
	struct cubic curve = cubic_through(p);
	struct piece *piece = &walker->piece;
	double step = 1.0 / count, push = count > 1 ? -step / (count - 1) / 6 : 0;
	double least = walker->walk->tolerance * 0x1p-12;

	if (walker->walk->for_stroke)
		piece->arriving = way_from(p, 1, least);
	for (int i = 1; i <= count; i++) {
		double t = i * step;
		struct scanout_point bend = point_along(curve.b, curve.a, 3 * t);
		struct scanout_point mean =
			point_along(curve.c, point_along(curve.b, curve.a, t), t);

		piece->from = piece->to;
		piece->to =
			i < count ? point_along(point_along(curve.d, mean, t), bend, push) : p[3];
		if (walker->walk->for_stroke) {
			piece->leaving = piece->arriving;
			piece->arriving =
				i < count ? unit_or(point_along(curve.c,
								point_along(bend, curve.b, 1), t),
						    piece->leaving)
					  : way_from(p + 3, -1, least);
			piece->length = point_length(point_minus(piece->to, piece->from));
			piece->smooth = smooth || i > 1;
		}
		emit_piece(walker);
	}
}

static struct extent hull_of(const struct scanout_point p[4])
{
	return extent_with(extent_with(extent_between(p[0], p[1]), p[2]), p[3]);
}

/* A chord strays by at most 3/4 of the greater second difference, over the square of the count. */
static double pieces_needed(const struct scanout_point p[4], double tolerance)
{
	struct scanout_point middle = point_minus(p[2], p[1]);
	struct scanout_point a = point_minus(middle, point_minus(p[1], p[0]));
	struct scanout_point b = point_minus(middle, point_minus(p[3], p[2]));

	return sqrt(sqrt(MAX(point_dot(a, a), point_dot(b, b))) * 0.75 / tolerance);
}

/* NOLINTNEXTLINE(misc-no-recursion): each call halves the pieces needed, so it ends within 30 */
static void walk_curve(struct walker *walker, const struct scanout_point p[4], bool smooth)
{
	static const struct extent any_canvas = { 0, 0, SCANOUT_MAX_SIDE, SCANOUT_MAX_SIDE };
	double needed = pieces_needed(p, walker->walk->tolerance);
	struct scanout_point middle = point_halfway(p[1], p[2]), halves[7] = { p[0], [6] = p[3] };

	if (walker->result != WALK_DONE)
		return;
	if (needed < MAX_EVEN_PIECES ||
	    !extents_meet(extent_grown(hull_of(p), walker->walk->reach + 1), any_canvas)) {
		/* A lone chord has no corner to push out, so it must be closer. */
		walk_evenly(walker, p,
			    floor_within(needed + 1, needed > 0.5 ? 2 : 1, MAX_EVEN_PIECES),
			    smooth);
		return;
	}
	halves[1] = point_halfway(p[0], p[1]);
	halves[5] = point_halfway(p[2], p[3]);
	halves[2] = point_halfway(halves[1], middle);
	halves[4] = point_halfway(middle, halves[5]);
	halves[3] = point_halfway(halves[2], halves[4]);
	walk_curve(walker, halves, smooth);
	walk_curve(walker, halves + 3, true);
}

static void walk_step(struct walker *walker, const struct step *step)
{
	const struct walk *walk = walker->walk;
	struct scanout_point p[4] = { walker->piece.to, [3] = placed(walk, step->to) };
	struct extent hull;

	if (step->verb != VERB_CURVE) {
		walk_line(walker, p[3]);
		return;
	}
	p[1] = placed(walk, step[-2].to);
	p[2] = placed(walk, step[-1].to);
	hull = hull_of(p);
	if (MAX(hull.right - hull.left, hull.bottom - hull.top) < walk->tolerance * 0x1p-10)
		walk_line(walker, p[3]);
	else
		walk_curve(walker, p, false);
}

/* The steps are those after the contour's move. */
static void walk_contour(struct walker *walker, const struct step *first, const struct step *end)
{
	const struct walk *walk = walker->walk;
	struct scanout_point start = placed(walk, first[-1].to);
	bool closed = end[-1].verb == VERB_CLOSE;
	size_t before = walker->count;

	walker->piece.to = start;
	for (const struct step *step = first; step < end && walker->result == WALK_DONE; step++)
		if (step->verb != VERB_CONTROL)
			walk_step(walker, step);
	if (!walk->for_stroke && !closed)
		walk_line(walker, start);
	/* A contour that goes nowhere is a dot, if its caps make one. */
	if (walker->count == before) {
		walker->piece = straight_piece(start, start);
		emit_piece(walker);
		closed = false;
	}
	if (walk->end)
		walk->end(walk->context, closed);
}

enum walk_result path_walk(const struct scanout_path *path, const struct walk *walk)
{
	struct walker walker = { .walk = walk };

	for (size_t move = 0, end; move < path->count && walker.result == WALK_DONE; move = end) {
		for (end = move + 1; end < path->count && path->steps[end].verb != VERB_MOVE;)
			end++;
		if (end > move + 1)
			walk_contour(&walker, path->steps + move + 1, path->steps + end);
	}
	return walker.result;
}
