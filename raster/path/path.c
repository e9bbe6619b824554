// SPDX-License-Identifier: MIT
/* Builds paths. Arcs and quadratic curves are converted to cubic ones as they are added. */
#include "raster/path/steps.h"

#include "base/array.h"

/*
 * A cubic curve follows an arc of this many radians to within 5 millionths of its radius. The error
 * goes with the sixth power of the angle, so a larger radius than this gets shorter steps.
 */
#define ARC_STEP   (M_PI / 4)
#define ARC_RADIUS 2000
/* Enough for a whole turn with a radius of FAR_AWAY. */
#define MAX_ARC_STEPS 256

/* An ellipse is the points middle + across * cos(t) + down * sin(t). */
struct ellipse {
	struct scanout_point middle, across, down;
};

void scanout_path_destroy(struct scanout_path *path)
{
	if (path)
		free(path->steps);
	free(path);
}

bool path_check(const struct scanout_path *path, struct scanout_error *error)
{
	switch (path->failure) {
	case SCANOUT_OK:
		return true;
	case SCANOUT_ERROR_MEMORY:
		return fail_memory(error);
	case SCANOUT_ERROR_LIMIT:
		return fail(error, path->failure,
			    "the path has over %d points; simplify or split it",
			    SCANOUT_PATH_MAX_POINTS);
	default:
		return fail(error, path->failure, "the path has a number that is infinite or NaN");
	}
}

static void set_failure(struct scanout_path *path, enum scanout_error_code code)
{
	if (!path->failure)
		path->failure = code;
}

static void append(struct scanout_path *path, enum verb verb, struct scanout_point to)
{
	struct step *steps;

	if (!point_is_finite(to))
		set_failure(path, SCANOUT_ERROR_INVALID);
	if (path->count == SCANOUT_PATH_MAX_POINTS)
		set_failure(path, SCANOUT_ERROR_LIMIT);
	if (path->failure)
		return;
	steps = array_reserve(path->steps, &path->capacity, path->count + 1, sizeof(*steps), NULL);
	if (!steps) {
		set_failure(path, SCANOUT_ERROR_MEMORY);
		return;
	}
	path->steps = steps;
	steps[path->count++] = (struct step){ to, verb };
	path->last = to;
}

static bool is_open(const struct scanout_path *path)
{
	return path->count && path->steps[path->count - 1].verb != VERB_CLOSE;
}

void scanout_path_move(struct scanout_path *path, double x, double y)
{
	append(path, VERB_MOVE, point_at(x, y));
	path->start = path->last;
}

static void go_on(struct scanout_path *path, enum verb verb, struct scanout_point to)
{
	if (!is_open(path))
		scanout_path_move(path, path->last.x, path->last.y);
	append(path, verb, to);
}

void scanout_path_line(struct scanout_path *path, double x, double y)
{
	go_on(path, VERB_LINE, point_at(x, y));
}

void scanout_path_close(struct scanout_path *path)
{
	if (is_open(path))
		append(path, VERB_CLOSE, path->start);
}

static void add_cubic(struct scanout_path *path, struct scanout_point first,
		      struct scanout_point second, struct scanout_point to)
{
	go_on(path, VERB_CONTROL, first);
	append(path, VERB_CONTROL, second);
	append(path, VERB_CURVE, to);
}

void scanout_path_cubic(struct scanout_path *path, double x1, double y1, double x2, double y2,
			double x, double y)
{
	add_cubic(path, point_at(x1, y1), point_at(x2, y2), point_at(x, y));
}

void scanout_path_quadratic(struct scanout_path *path, double x1, double y1, double x, double y)
{
	struct scanout_point control = { x1, y1 }, to = { x, y };

	add_cubic(path, point_along(path->last, point_minus(control, path->last), 2.0 / 3),
		  point_along(to, point_minus(control, to), 2.0 / 3), to);
}

static struct scanout_point ellipse_at(const struct ellipse *ellipse, double t)
{
	return point_along(point_along(ellipse->middle, ellipse->across, cos(t)), ellipse->down,
			   sin(t));
}

static struct scanout_point ellipse_speed(const struct ellipse *ellipse, double t)
{
	return point_along(point_times(ellipse->down, cos(t)), ellipse->across, -sin(t));
}

/* The arc runs from the last point to `end`, which are taken as exact. */
static void add_arc(struct scanout_path *path, const struct ellipse *ellipse, double from,
		    double sweep, struct scanout_point end)
{
	double radius = MAX(point_length(ellipse->across), point_length(ellipse->down));
	double finer = radius > ARC_RADIUS ? sqrt(cbrt(radius / ARC_RADIUS)) : 1;
	int count = floor_within(fabs(sweep) / ARC_STEP * finer + 0.999, 1, MAX_ARC_STEPS);
	double step = sweep / count, handle = tan(step / 4) * 4 / 3;

	for (int i = 1; i <= count; i++) {
		double t = from + i * step;
		struct scanout_point to = i < count ? ellipse_at(ellipse, t) : end;

		add_cubic(path, point_along(path->last, ellipse_speed(ellipse, t - step), handle),
			  point_along(to, ellipse_speed(ellipse, t), -handle), to);
	}
}

void scanout_path_arc(struct scanout_path *path, double x, double y, double radius, double from,
		      double to)
{
	struct ellipse circle = { { x, y }, { 0, -radius }, { radius, 0 } };
	double start = fmod(from, 360) * (M_PI / 180),
	       sweep = CLAMP(to - from, -360, 360) * (M_PI / 180);
	struct scanout_point first = ellipse_at(&circle, start);

	if (!isfinite(to))
		set_failure(path, SCANOUT_ERROR_INVALID);
	if (is_open(path))
		scanout_path_line(path, first.x, first.y);
	else
		scanout_path_move(path, first.x, first.y);
	add_arc(path, &circle, start, sweep,
		fabs(to - from) < 360 ? ellipse_at(&circle, start + sweep) : first);
}

/* The centre is found in the space where the ellipse is a unit circle. */
void scanout_path_elliptic(struct scanout_path *path, double x_radius, double y_radius,
			   double degrees, bool large, bool clockwise, double x, double y)
{
	struct scanout_point to = { x, y }, across = clock_hand(fmod(degrees, 360) + 90);
	struct scanout_point half = point_times(point_minus(to, path->last), 0.5), aside;
	struct ellipse ellipse;
	double length, sweep;

	if (!isfinite(x_radius) || !isfinite(y_radius) || !isfinite(degrees))
		set_failure(path, SCANOUT_ERROR_INVALID);
	if (point_equal(to, path->last))
		return;
	half = point_at(point_dot(half, across) / fabs(x_radius),
			point_cross(across, half) / fabs(y_radius));
	length = hypot(half.x, half.y);
	if (!isnormal(length)) {
		scanout_path_line(path, x, y);
		return;
	}
	/* An ellipse that is too small to reach grows until it just does. */
	ellipse.across = point_times(across, fabs(x_radius) * MAX(length, 1));
	ellipse.down = point_times(point_turned(across), fabs(y_radius) * MAX(length, 1));
	half = point_times(half, 1 / length);
	length = MIN(length, 1);
	aside = point_times(point_turned(half),
			    sqrt(1 - length * length) * (large == clockwise ? -1 : 1));
	ellipse.middle =
		point_along(point_along(point_halfway(path->last, to), ellipse.across, aside.x),
			    ellipse.down, aside.y);
	sweep = large ? 2 * M_PI - 2 * asin(length) : 2 * asin(length);
	add_arc(path, &ellipse, atan2(-half.y * length - aside.y, -half.x * length - aside.x),
		clockwise ? sweep : -sweep, to);
}
