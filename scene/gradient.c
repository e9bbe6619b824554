// SPDX-License-Identifier: MIT
/* A recursive-descent parser for CSS gradients. */
#include "scene/gradient.h"

#include <stdio.h>

#include "base/error.h"
#include "base/length.h"
#include "base/number.h"
#include "base/spelling.h"

#define BLANKS	  " \t\r\n"
#define MAX_TOKEN 127

/* A token is a comma, the last bracket, or a word with any brackets of its own. */
struct reader {
	struct args *args;
	const struct word *word;
	const char *rest;
	char token[MAX_TOKEN + 1]; /* empty at the end */

	struct scanout_point size; /* of the box, whose corner is (0, 0) here */
	double line;		   /* length of the gradient line in pixels */
	struct scanout_paint paint;
	struct scanout_stop stops[SCANOUT_MAX_STOPS];
};

static void advance(struct reader *reader)
{
	const char *start = reader->rest + strspn(reader->rest, BLANKS), *end = start;

	for (int depth = 0; *end && (depth || !strchr(",)" BLANKS, *end)); end++)
		depth += (*end == '(') - (*end == ')');
	end += end == start && *end;
	if (end - start > MAX_TOKEN)
		args_reject(reader->args, reader->word, "has a word over the limit of %d bytes",
			    MAX_TOKEN);
	snprintf(reader->token, sizeof(reader->token), "%.*s", (int)(end - start), start);
	reader->rest = end;
}

static bool refuse(const struct reader *reader, const char *cause)
{
	args_reject(reader->args, reader->word, "%s", cause);
	return false;
}

static bool expected(const struct reader *reader, const char *what)
{
	if (word_equals(reader->token, "in"))
		return refuse(reader, "names a colour space, but only sRGB is mixed; leave it out");
	if (*reader->token)
		args_reject(reader->args, reader->word, "has '%.40s' where it needs %s",
			    reader->token, what);
	else
		args_reject(reader->args, reader->word, "ends where it needs %s", what);
	return false;
}

static bool take(struct reader *reader, const char *token)
{
	if (!word_equals(reader->token, token))
		return false;
	advance(reader);
	return true;
}

/* An empty variable is spelt as 0 wherever a number could stand, and so also for a colour. */
static bool is_at_gap(const struct reader *reader)
{
	return !strcmp(reader->token, "0") &&
	       strcmp(reader->word->text, reader->word->numeric) != 0;
}

static bool take_length(struct reader *reader, double whole, double *pixels)
{
	struct length length;
	const char *end =
		length_parse(reader->token, whole, reader->word->live && *reader->token, &length);

	if (!end || *end)
		return false;
	*pixels = CLAMP(length.pixels, -FAR_AWAY, FAR_AWAY);
	advance(reader);
	return true;
}

static bool take_turns(struct reader *reader, double *turns)
{
	static const struct {
		const char *name;
		double in_a_turn;
	} units[] = {
		{ "deg", 360 }, { "grad", 400 }, { "rad", 2 * M_PI }, { "turn", 1 }, { "%", 100 }
	};
	double number = 0;
	const char *unit = number_parse(reader->token, &number);

	if (!unit && reader->word->live)
		unit = reader->token;
	for (size_t i = 0; unit && i < ARRAY_SIZE(units); i++) {
		if (word_equals(unit, units[i].name) || !strcmp(reader->token, "0")) {
			*turns = CLAMP(number, -FAR_AWAY, FAR_AWAY) / units[i].in_a_turn;
			advance(reader);
			return true;
		}
	}
	return false;
}

/* Consumes a side keyword for an axis not yet set, and sets that coordinate to -1 or 1. */
static bool take_side(struct reader *reader, struct scanout_point *side)
{
	if (side->x == 0 && take(reader, "left"))
		side->x = -1;
	else if (side->x == 0 && take(reader, "right"))
		side->x = 1;
	else if (side->y == 0 && take(reader, "top"))
		side->y = -1;
	else if (side->y == 0 && take(reader, "bottom"))
		side->y = 1;
	else
		return false;
	return true;
}

/* Towards a corner, the line is perpendicular to the diagonal through the adjacent corners. */
static bool read_destination(struct reader *reader, struct scanout_point *way)
{
	struct scanout_point size = reader->size;

	*way = point_at(0, 0);
	if (!take_side(reader, way))
		return expected(reader, "left, right, top or bottom");
	if (take_side(reader, way) && point_length(size) > 0)
		*way = point_times(point_at(way->x * size.y, way->y * size.x),
				   1 / point_length(size));
	return true;
}

static bool read_linear(struct reader *reader)
{
	struct scanout_point way = { 0, 1 };
	double turns;

	if (take(reader, "to")) {
		if (!read_destination(reader, &way))
			return false;
	} else if (!is_at_gap(reader) && take_turns(reader, &turns)) {
		way = clock_hand(turns * 360);
	} else if (!is_at_gap(reader) && number_parse(reader->token, &turns)) {
		return expected(reader, "an angle in deg, turn, rad or grad");
	}
	reader->line = fabs(reader->size.x * way.x) + fabs(reader->size.y * way.y);
	reader->paint.reach = point_times(way, reader->line);
	reader->paint.origin = point_along(point_times(reader->size, 0.5), way, -reader->line / 2);
	return true;
}

static bool take_center(struct reader *reader)
{
	return take(reader, "center") || take(reader, "centre");
}

/* Reads a position: X Y, with keywords for either or both, or `right 10px bottom 20px`. */
static bool read_place(struct reader *reader)
{
	struct scanout_point side = { 0 }, size = reader->size, *place = &reader->paint.origin;
	struct reader start = *reader;
	double x, y;

	if (take_side(reader, &side) && take_length(reader, side.x != 0 ? size.x : size.y, &x)) {
		bool is_x_first = side.x != 0;

		if (take_side(reader, &side) &&
		    take_length(reader, is_x_first ? size.y : size.x, &y)) {
			struct scanout_point in = is_x_first ? point_at(x, y) : point_at(y, x);

			*place = point_at(side.x < 0 ? in.x : size.x - in.x,
					  side.y < 0 ? in.y : size.y - in.y);
			return true;
		}
	}
	*reader = start;
	side = point_at(0, 0);
	if (!take_length(reader, size.x, &place->x) && !take_center(reader) &&
	    !take_side(reader, &side))
		return expected(reader, "a place such as 30% 70% or top left");
	if (!(side.y == 0 && take_length(reader, size.y, &place->y)) && !take_center(reader))
		take_side(reader, &side);
	if (side.x != 0)
		place->x = side.x < 0 ? 0 : size.x;
	if (side.y != 0)
		place->y = side.y < 0 ? 0 : size.y;
	return true;
}

static bool read_middle(struct reader *reader)
{
	reader->paint.origin = point_times(reader->size, 0.5);
	return !take(reader, "at") || read_place(reader);
}

struct ending {
	bool is_circle, is_ellipse, is_closest, is_side;
	size_t radius_count;
	double radii[2];
};

static bool take_extent(struct reader *reader, struct ending *ending)
{
	static const char *const names[] = { "farthest-corner", "closest-corner", "farthest-side",
					     "closest-side" };

	for (size_t i = 0; i < ARRAY_SIZE(names); i++) {
		if (take(reader, names[i])) {
			ending->is_closest = i & 1;
			ending->is_side = i & 2;
			return true;
		}
	}
	return false;
}

static void take_shape(struct reader *reader, struct ending *ending)
{
	if (ending->is_circle || ending->is_ellipse)
		return;
	ending->is_circle = take(reader, "circle");
	ending->is_ellipse = !ending->is_circle && take(reader, "ellipse");
}

/* An ellipse through a corner has the proportions of the one that meets the sides there. */
static struct scanout_point fit_radii(const struct reader *reader, const struct ending *ending)
{
	double (*pick)(double, double) = ending->is_closest ? fmin : fmax;
	struct scanout_point near = reader->paint.origin, far = point_minus(reader->size, near);
	struct scanout_point sides = { pick(fabs(near.x), fabs(far.x)),
				       pick(fabs(near.y), fabs(far.y)) };
	double radius = ending->is_side ? pick(sides.x, sides.y) : point_length(sides);

	if (ending->is_circle)
		return point_at(radius, radius);
	return point_times(sides, ending->is_side ? 1 : M_SQRT2);
}

static bool read_radial(struct reader *reader)
{
	struct ending ending = { 0 };
	double *radii = ending.radii;
	bool is_share;

	take_shape(reader, &ending);
	is_share = strchr(reader->token, '%');
	if (!take_extent(reader, &ending) && !is_at_gap(reader) &&
	    take_length(reader, reader->size.x, &radii[0]))
		ending.radius_count = 1 + take_length(reader, reader->size.y, &radii[1]);
	take_shape(reader, &ending);
	if (ending.radius_count == 1 ? ending.is_ellipse || is_share
				     : ending.radius_count && ending.is_circle)
		return refuse(reader,
			      "needs one radius in pixels for a circle, or two for an ellipse");
	if (radii[0] < 0 || radii[1] < 0)
		return refuse(reader, "has a negative radius");
	if (!read_middle(reader))
		return false;
	reader->paint.reach = ending.radius_count
				      ? point_at(radii[0], radii[ending.radius_count - 1])
				      : fit_radii(reader, &ending);
	reader->line = reader->paint.reach.x;
	return true;
}

static bool read_conic(struct reader *reader)
{
	double turns = 0;

	if (take(reader, "from") && !take_turns(reader, &turns))
		return expected(reader, "an angle in deg, turn, rad or grad");
	reader->paint.degrees = fmod(turns, 1) * 360;
	return read_middle(reader);
}

static bool take_offset(struct reader *reader, double *offset)
{
	double line = fmax(reader->line, 1 / FAR_AWAY), pixels;

	if (reader->paint.gradient == SCANOUT_GRADIENT_CONIC)
		return take_turns(reader, offset);
	if (!take_length(reader, line, &pixels))
		return false;
	*offset = pixels / line;
	return true;
}

static bool add_stop(struct reader *reader, struct scanout_stop stop)
{
	if (reader->paint.stop_count < SCANOUT_MAX_STOPS) {
		reader->stops[reader->paint.stop_count++] = stop;
		return true;
	}
	args_reject(reader->args, reader->word, "is over the limit of %d stops", SCANOUT_MAX_STOPS);
	return false;
}

/* A stop with no position gets NaN for now, and one with two is two stops. */
static bool read_stop(struct reader *reader)
{
	struct scanout_stop stop = { .offset = NAN };
	struct scanout_error cause;

	if (!is_at_gap(reader) && !scanout_color_parse(reader->token, &stop.color, &cause)) {
		if (strchr(",)", *reader->token) || word_equals(reader->token, "in"))
			return expected(reader, "a colour");
		if (take_offset(reader, &stop.offset))
			return refuse(reader, "has a position with no colour before it; "
					      "CSS's hints are not supported, so add a stop there");
		args_reject(reader->args, reader->word, "has a bad stop: %s", cause.message);
		return false;
	}
	advance(reader);
	if (!take_offset(reader, &stop.offset))
		return add_stop(reader, stop);
	return add_stop(reader, stop) &&
	       (!take_offset(reader, &stop.offset) || add_stop(reader, stop));
}

/* No stop comes before an earlier one, and those with no position share out the room evenly. */
static void spread_stops(struct scanout_stop *stops, size_t count)
{
	if (isnan(stops[0].offset))
		stops[0].offset = 0;
	if (isnan(stops[count - 1].offset))
		stops[count - 1].offset = 1;
	for (size_t from = 0, to = 1; to < count; to++) {
		double step;

		if (isnan(stops[to].offset))
			continue;
		stops[to].offset = fmax(stops[to].offset, stops[from].offset);
		step = (stops[to].offset - stops[from].offset) / (double)(to - from);
		while (++from < to)
			stops[from].offset = stops[from - 1].offset + step;
	}
}

static bool read_stops(struct reader *reader)
{
	do {
		if (!read_stop(reader))
			return false;
	} while (take(reader, ","));
	if (!take(reader, ")"))
		return expected(reader, reader->paint.gradient == SCANOUT_GRADIENT_CONIC
						? "a position such as 25% or 90deg, a comma or )"
						: "a position such as 25% or 10px, a comma or )");
	if (*reader->token)
		return expected(reader, "to end");
	spread_stops(reader->stops, reader->paint.stop_count);
	return true;
}

static bool read_function(struct reader *reader)
{
	static const struct {
		const char *name;
		enum scanout_gradient gradient;
		bool (*read_geometry)(struct reader *reader);
	} functions[] = {
		{ "linear-gradient(", SCANOUT_GRADIENT_LINEAR, read_linear },
		{ "radial-gradient(", SCANOUT_GRADIENT_RADIAL, read_radial },
		{ "conic-gradient(", SCANOUT_GRADIENT_CONIC, read_conic },
	};

	reader->rest += strspn(reader->rest, BLANKS);
	for (size_t i = 0; i < ARRAY_SIZE(functions); i++) {
		const char *first;

		if (!word_starts_with(reader->rest, functions[i].name))
			continue;
		reader->paint.gradient = functions[i].gradient;
		reader->rest += strlen(functions[i].name);
		advance(reader);
		first = reader->rest;
		return functions[i].read_geometry(reader) &&
		       (reader->rest == first || take(reader, ",") ||
			expected(reader, "a comma")) &&
		       read_stops(reader);
	}
	if (word_starts_with(reader->rest, "repeating-"))
		return refuse(reader, "repeats, which is not supported; write its stops out");
	return refuse(reader, "is not a linear-gradient(), radial-gradient() or conic-gradient()");
}

struct gradient *read_gradient(struct args *args, const struct word *word, struct extent box)
{
	struct scanout_point corner = point_kept_near(point_at(box.left, box.top));
	struct scanout_point far = point_kept_near(point_at(box.right, box.bottom));
	char *text = with_plain_blanks(word->numeric, args->error);
	struct reader reader = { args, word, text,
				 .size = { fmax(far.x - corner.x, 0), fmax(far.y - corner.y, 0) } };
	struct gradient *gradient;
	size_t bytes;
	bool is_read = text && read_function(&reader);

	free(text);
	args->failed |= !text;
	if (!is_read || args->failed)
		return NULL;
	bytes = reader.paint.stop_count * sizeof(*reader.stops);
	gradient = allocate(sizeof(*gradient) + bytes, args->error);
	args->failed = !gradient;
	if (!gradient)
		return NULL;
	gradient->paint = reader.paint;
	gradient->paint.origin = point_along(corner, reader.paint.origin, 1);
	gradient->paint.stops = memcpy(gradient->stops, reader.stops, bytes);
	return gradient;
}

bool gradients_equal(const struct gradient *a, const struct gradient *b)
{
	bool same = a->paint.gradient == b->paint.gradient &&
		    a->paint.stop_count == b->paint.stop_count &&
		    point_equal(a->paint.origin, b->paint.origin) &&
		    point_equal(a->paint.reach, b->paint.reach) &&
		    a->paint.degrees == b->paint.degrees;

	for (size_t i = 0; same && i < a->paint.stop_count; i++)
		same = a->stops[i].offset == b->stops[i].offset &&
		       scanout_color_to_argb(a->stops[i].color) ==
			       scanout_color_to_argb(b->stops[i].color);
	return same;
}
