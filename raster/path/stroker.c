// SPDX-License-Identifier: MIT
/* Traces the two sides of a stroke, with its joins and caps. */
#include "raster/path/stroker.h"

#define MAX_WIDTH	    1e9
#define DEFAULT_MITER_LIMIT 4
/* Beyond this ratio the turn is so sharp that a miter's point is lost in rounding. */
#define MAX_MITER_LIMIT 1000

enum side {
	LEFT,
	RIGHT
};

static double half_width_of(const struct scanout_path_options *pen)
{
	return (pen->width > 0 ? MIN(pen->width, MAX_WIDTH) : 1) / 2;
}

static double miter_limit_of(const struct scanout_path_options *pen)
{
	return pen->miter_limit > 0 ? CLAMP(pen->miter_limit, 1, MAX_MITER_LIMIT)
				    : DEFAULT_MITER_LIMIT;
}

double stroke_reach(const struct scanout_path_options *pen)
{
	return half_width_of(pen) * MAX(miter_limit_of(pen), M_SQRT2);
}

/* The cosine of the turn whose miter is this many times as long as the stroke is wide. */
static double turn_for_miter(double ratio)
{
	return 2 / (ratio * ratio) - 1;
}

void stroker_init(struct stroker *stroker, struct edges *edges,
		  const struct scanout_path_options *pen)
{
	double half = half_width_of(pen);

	stroker->edges = edges;
	stroker->half_width = half;
	stroker->cap = pen->cap;
	stroker->join = pen->join;
	stroker->gentle = turn_for_miter(MIN(1 + edges->tolerance / half, M_SQRT2));
	stroker->miter = turn_for_miter(miter_limit_of(pen));
	stroker->begun = stroker->head.exists = stroker->tail.exists = false;
	if (pen->cap == SCANOUT_CAP_ROUND)
		bend_init(&stroker->quarter, half, 0, edges->tolerance);
}

/* The unit vector from the path to one side of the stroke. */
static struct scanout_point outward(struct scanout_point way, enum side side)
{
	return point_times(point_turned(way), side == RIGHT ? 1 : -1);
}

static struct scanout_point beside(const struct stroker *stroker, struct scanout_point at,
				   struct scanout_point way, enum side side)
{
	return point_along(at, outward(way, side), stroker->half_width);
}

/* The points are in the path's order. The right side is traced against it. */
static void add_side(const struct stroker *stroker, enum side side, struct scanout_point from,
		     struct scanout_point to)
{
	if (side == LEFT)
		edges_add(stroker->edges, from, to);
	else
		edges_add(stroker->edges, to, from);
}

static void extend_side(struct stroker *stroker, enum side side, struct scanout_point to)
{
	add_side(stroker, side, stroker->tail.sides[side], to);
	stroker->tail.sides[side] = to;
}

/* Continues from the pen, left to right, round the end of a stroke that heads along `way`. */
static void add_cap(const struct stroker *stroker, struct scanout_point at,
		    struct scanout_point way)
{
	struct edges *edges = stroker->edges;
	struct scanout_point tip = point_along(at, way, stroker->half_width);
	struct scanout_point base = stroker->cap == SCANOUT_CAP_SQUARE ? tip : at;

	edges_line(edges, beside(stroker, base, way, LEFT));
	if (stroker->cap == SCANOUT_CAP_ROUND) {
		arc_between(edges, &stroker->quarter, at, outward(way, LEFT), way);
		edges_line(edges, tip);
		arc_between(edges, &stroker->quarter, at, way, outward(way, RIGHT));
	}
	edges_line(edges, beside(stroker, base, way, RIGHT));
}

static void cap_tail(struct stroker *stroker)
{
	struct loose_end *tail = &stroker->tail;

	edges_move(stroker->edges, tail->sides[LEFT]);
	add_cap(stroker, tail->at, tail->way);
	edges_line(stroker->edges, tail->sides[RIGHT]);
}

static void cap_head(const struct stroker *stroker, const struct loose_end *head)
{
	edges_move(stroker->edges, head->sides[RIGHT]);
	add_cap(stroker, head->at, point_times(head->way, -1));
	edges_line(stroker->edges, head->sides[LEFT]);
}

/* The outer side of a turn, which has come up to the corner, goes round it to face `way`. */
static void round_corner(struct stroker *stroker, enum side side, struct scanout_point way,
			 double cosine)
{
	struct edges *edges = stroker->edges;
	struct loose_end *tail = &stroker->tail;
	struct scanout_point ends[2] = { tail->sides[side], beside(stroker, tail->at, way, side) };
	struct scanout_point hands[2] = { outward(tail->way, side), outward(way, side) };
	struct scanout_point hand = hands[side];
	struct bend bend;

	/* The left side runs from ends[0] to ends[1], and the right side the other way. */
	edges_move(edges, ends[side]);
	bend_init(&bend, stroker->half_width, cosine < 0 ? sqrt(MAX(1 + cosine, 0) / 2) : cosine,
		  edges->tolerance);
	if (cosine < 0) {
		struct scanout_point tip =
			point_times(point_minus(tail->way, way), 1 / sqrt(2 - 2 * cosine));

		arc_between(edges, &bend, tail->at, hand, tip);
		edges_line(edges, point_along(tail->at, tip, stroker->half_width));
		hand = tip;
	}
	arc_between(edges, &bend, tail->at, hand, hands[!side]);
	edges_line(edges, ends[!side]);
	tail->sides[side] = ends[1];
}

/* Traces both sides up to the tail, and round a turn to a piece that leaves along `way`. */
static void add_join(struct stroker *stroker, struct scanout_point way, double room,
		     enum scanout_join join)
{
	struct loose_end *tail = &stroker->tail;
	double sine = point_cross(tail->way, way), cosine = point_dot(tail->way, way);
	enum side inner = sine > 0 ? RIGHT : LEFT, outer = sine > 0 ? LEFT : RIGHT;
	bool pointed = cosine > (join == SCANOUT_JOIN_MITER ? MIN(stroker->miter, stroker->gentle)
							    : stroker->gentle);
	bool trimmed = stroker->half_width * fabs(sine) <= MIN(room, tail->room) * (1 + cosine) &&
		       cosine > turn_for_miter(MAX_MITER_LIMIT);
	struct scanout_point miter = { 0 };

	if (pointed || trimmed)
		miter = point_times(point_along(tail->way, way, 1), 1 / (1 + cosine));
	if (trimmed) {
		extend_side(stroker, inner, beside(stroker, tail->at, miter, inner));
	} else {
		/* The sides do not meet within the pieces, so each piece keeps its whole strip. */
		extend_side(stroker, inner, beside(stroker, tail->at, tail->way, inner));
		extend_side(stroker, inner, tail->at);
		extend_side(stroker, inner, beside(stroker, tail->at, way, inner));
	}
	extend_side(stroker, outer, beside(stroker, tail->at, pointed ? miter : tail->way, outer));
	if (!pointed && join == SCANOUT_JOIN_ROUND)
		round_corner(stroker, outer, way, cosine);
	else if (!pointed)
		extend_side(stroker, outer, beside(stroker, tail->at, way, outer));
}

/* Defers a contour's head, and half its piece, since closing the contour would join it. */
static void start_run(struct stroker *stroker, const struct piece *piece)
{
	struct loose_end head = {
		.exists = true, .at = piece->from, .way = piece->leaving, .room = piece->length / 2
	};

	for (enum side side = LEFT; side <= RIGHT; side++) {
		head.sides[side] = beside(stroker, piece->from, piece->leaving, side);
		if (!stroker->begun)
			head.sides[side] =
				point_halfway(head.sides[side],
					      beside(stroker, piece->to, piece->arriving, side));
		stroker->tail.sides[side] = head.sides[side];
	}
	if (stroker->begun)
		cap_head(stroker, &head);
	else
		stroker->head = head;
	stroker->begun = true;
}

static void add_strip(struct stroker *stroker, const struct piece *piece)
{
	struct loose_end *tail = &stroker->tail;

	if (!tail->exists) {
		start_run(stroker, piece);
	} else if (point_equal(tail->way, piece->leaving)) {
		extend_side(stroker, LEFT, beside(stroker, tail->at, tail->way, LEFT));
		extend_side(stroker, RIGHT, beside(stroker, tail->at, tail->way, RIGHT));
	} else {
		add_join(stroker, piece->leaving, piece->length / 2,
			 piece->smooth ? SCANOUT_JOIN_ROUND : stroker->join);
	}
	tail->exists = true;
	tail->at = piece->to;
	tail->way = piece->arriving;
	tail->room = piece->length / 2;
}

/* Whether both sides of a piece run forwards, and are as straight as the piece is. */
static bool is_strip(const struct stroker *stroker, const struct piece *piece)
{
	double ahead = point_dot(point_minus(piece->to, piece->from), piece->leaving);

	return point_dot(piece->leaving, piece->arriving) > stroker->gentle &&
	       ahead >= 0.9 * piece->length &&
	       ahead >= stroker->half_width * fabs(point_cross(piece->leaving, piece->arriving));
}

/* The pen's inner half, as it turns on the spot. After a sharper turn the strips cover that. */
static void add_inner_fan(const struct stroker *stroker, struct scanout_point at,
			  struct scanout_point from, struct scanout_point to)
{
	bool clockwise = point_cross(from, to) > 0;
	struct scanout_point first = clockwise ? outward(from, RIGHT) : outward(to, LEFT);
	struct scanout_point last = clockwise ? outward(to, RIGHT) : outward(from, LEFT);
	struct edges *edges = stroker->edges;
	struct bend bend;

	if (point_dot(from, to) <= 0)
		return;
	bend_init(&bend, stroker->half_width, point_dot(from, to), edges->tolerance);
	edges_move(edges, at);
	edges_line(edges, point_along(at, first, stroker->half_width));
	arc_between(edges, &bend, at, first, last);
	edges_line(edges, point_along(at, last, stroker->half_width));
	edges_close(edges);
}

void stroker_add(struct stroker *stroker, const struct piece *piece)
{
	struct piece chord;

	if (point_equal(piece->leaving, piece->arriving) || is_strip(stroker, piece)) {
		add_strip(stroker, piece);
		return;
	}
	/* The pen is wider than the bend, so it turns on the spot at each end of the chord. */
	chord = straight_piece(piece->from, piece->to);
	chord.smooth = true;
	/* Past the middle of the bend the strips fan out, and only a round cap would hide that. */
	if (stroker->cap != SCANOUT_CAP_ROUND && chord.length > 0 &&
	    chord.length < stroker->half_width *
				   point_length(point_minus(piece->arriving, piece->leaving))) {
		add_inner_fan(stroker, piece->from, piece->leaving, chord.leaving);
		add_inner_fan(stroker, piece->to, chord.arriving, piece->arriving);
	}
	add_strip(stroker, &(struct piece){ piece->from, piece->from, piece->leaving,
					    piece->leaving, 0, piece->smooth });
	if (chord.length > 0)
		add_strip(stroker, &chord);
	add_strip(stroker, &(struct piece){ piece->to, piece->to, piece->arriving, piece->arriving,
					    0, true });
}

void stroker_gap(struct stroker *stroker)
{
	if (stroker->tail.exists)
		cap_tail(stroker);
	stroker->tail.exists = false;
	stroker->begun = true;
}

void stroker_end(struct stroker *stroker, bool closed)
{
	struct loose_end *head = &stroker->head;

	if (closed && head->exists && stroker->tail.exists) {
		add_join(stroker, head->way, head->room, stroker->join);
		extend_side(stroker, LEFT, head->sides[LEFT]);
		extend_side(stroker, RIGHT, head->sides[RIGHT]);
	} else {
		stroker_gap(stroker);
		if (head->exists)
			cap_head(stroker, head);
	}
	stroker->begun = head->exists = stroker->tail.exists = false;
}
