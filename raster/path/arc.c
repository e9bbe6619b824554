// SPDX-License-Identifier: MIT
/* Bisects arcs recursively, down to the tolerance. */
#include "raster/path/arc.h"

/* An arc with so few halvings to go is quicker to trace than to test. */
#define SHORT_ARC 3

struct arc {
	struct edges *edges;
	const struct bend *bend;
	struct scanout_point middle;
	double after, before; /* Only the corners between these two numbers are wanted. */
};

void bend_init(struct bend *bend, double radius, double cosine, double tolerance)
{
	double half = sqrt((1 + cosine) / 2), chords;

	bend->radius = bend->corner_radius = radius;
	for (bend->halvings = 0; radius * (1 - half) > tolerance && bend->halvings < MAX_HALVINGS;
	     half = sqrt((1 + half) / 2))
		bend->scales[bend->halvings++] = 0.5 / half;
	/* A chord lies two thirds of its greatest distance from the arc, on average. */
	chords = 1 << bend->halvings;
	if (bend->halvings)
		bend->corner_radius += radius * (1 - half) * (2.0 / 3) * chords / (chords - 1);
}

static bool may_show(const struct arc *arc, struct scanout_point a, struct scanout_point b,
		     int level)
{
	double radius = arc->bend->radius, bulge = radius * (1 - 0.5 / arc->bend->scales[level]);
	struct extent chord = extent_between(point_along(arc->middle, a, radius),
					     point_along(arc->middle, b, radius));

	return extents_meet(extent_grown(chord, bulge + 1), arc->edges->window);
}

/* The corners are numbered from 0 at the start of the whole arc. `first` is the number of `a`. */
/* NOLINTNEXTLINE(misc-no-recursion): it goes MAX_HALVINGS deep at most */
static void halve(const struct arc *arc, struct scanout_point a, struct scanout_point b, int level,
		  int first)
{
	const struct bend *bend = arc->bend;
	int left = bend->halvings - level, number = first + (1 << (left - 1));
	struct scanout_point between =
		point_times(point_at(a.x + b.x, a.y + b.y), bend->scales[level]);

	if (left > SHORT_ARC && !may_show(arc, a, b, level))
		return;
	if (left > 1 && number > arc->after)
		halve(arc, a, between, level + 1, first);
	if (number > arc->after && number < arc->before)
		edges_line(arc->edges, point_along(arc->middle, between, bend->corner_radius));
	if (left > 1 && number < arc->before)
		halve(arc, between, b, level + 1, number);
}

void arc_between(struct edges *edges, const struct bend *bend, struct scanout_point middle,
		 struct scanout_point from, struct scanout_point to)
{
	if (bend->halvings)
		halve(&(struct arc){ edges, bend, middle, 0, INFINITY }, from, to, 0, 0);
}

static struct scanout_point axis(int quarters)
{
	static const struct scanout_point axes[] = { { 0, -1 }, { 1, 0 }, { 0, 1 }, { -1, 0 } };

	return axes[quarters & 3];
}

struct scanout_point arc_point(struct scanout_point middle, double radius, double degrees)
{
	int quarters = (int)(degrees / 90);

	return point_along(middle, degrees == quarters * 90 ? axis(quarters) : clock_hand(degrees),
			   radius);
}

void arc_trace(struct edges *edges, const struct bend *quarter, struct scanout_point middle,
	       double from, double to)
{
	int way = to < from ? -1 : 1, chords = 1 << quarter->halvings;
	double start = way * from / 90, end = way * to / 90;

	edges_line(edges, arc_point(middle, quarter->radius, from));
	for (int i = (int)floor(start); i < end; i++) {
		struct arc arc = { edges, quarter, middle, (start - i) * chords,
				   (end - i) * chords };

		if (i > start)
			edges_line(edges, point_along(middle, axis(way * i), quarter->radius));
		if (quarter->halvings)
			halve(&arc, axis(way * i), axis(way * (i + 1)), 0, 0);
	}
	edges_line(edges, arc_point(middle, quarter->radius, to));
}
