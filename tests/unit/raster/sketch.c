// SPDX-License-Identifier: MIT
/* Makes random paths and transforms. */
#include "tests/unit/raster/sketch.h"

#include <math.h>

#define RADIANS (M_PI / 180)

static double random_place(const struct sketch *sketch)
{
	return sketch->degenerate ? 4.25 + 11 * random_int(0, 2) : random_real(-4, SIDE + 4);
}

static struct scanout_point random_point(const struct sketch *sketch)
{
	double x = random_place(sketch);

	return (struct scanout_point){ x, random_place(sketch) };
}

static double random_radius(const struct sketch *sketch)
{
	return sketch->degenerate ? 5.5 * random_int(0, 2) : random_real(0.5, 20);
}

static double random_angle(const struct sketch *sketch)
{
	return sketch->degenerate ? 90 * random_int(-4, 4) : random_real(-300, 300);
}

static void add_point(struct contour *contour, double x, double y)
{
	contour->points[contour->count++] = (struct scanout_point){ x, y };
}

/* De Casteljau's construction. */
static void add_bezier(struct sketch *sketch, struct contour *contour, int degree)
{
	struct scanout_point p[4] = { contour->points[contour->count - 1] };
	int lines = degree > 1 ? CURVE_LINES : 1;

	for (int i = 1; i <= degree; i++)
		p[i] = random_point(sketch);
	if (degree == 1)
		scanout_path_line(sketch->path, p[1].x, p[1].y);
	else if (degree == 2)
		scanout_path_quadratic(sketch->path, p[1].x, p[1].y, p[2].x, p[2].y);
	else
		scanout_path_cubic(sketch->path, p[1].x, p[1].y, p[2].x, p[2].y, p[3].x, p[3].y);
	for (int step = 1; step < lines; step++) {
		struct scanout_point q[4] = { p[0], p[1], p[2], p[3] };

		for (int left = degree; left; left--) {
			for (int i = 0; i < left; i++) {
				q[i].x += (q[i + 1].x - q[i].x) * step / lines;
				q[i].y += (q[i + 1].y - q[i].y) * step / lines;
			}
		}
		add_point(contour, q[0].x, q[0].y);
	}
	add_point(contour, p[degree].x, p[degree].y);
}

static void add_arc(struct sketch *sketch, struct contour *contour)
{
	struct scanout_point middle = random_point(sketch);
	double radius = random_radius(sketch), from = random_angle(sketch),
	       to = random_angle(sketch);

	scanout_path_arc(sketch->path, middle.x, middle.y, radius, from, to);
	for (int step = 0; step <= CURVE_LINES; step++) {
		double angle = (from + CLAMP(to - from, -360, 360) * step / CURVE_LINES) * RADIANS;

		add_point(contour, middle.x + radius * sin(angle), middle.y - radius * cos(angle));
	}
}

/*
 * The ellipse comes first and the end is worked out from it, which is the library's way reversed.
 */
static void add_elliptic(struct sketch *sketch, struct contour *contour)
{
	struct scanout_point start = contour->points[contour->count - 1], end = start;
	double a = random_radius(sketch), b = random_radius(sketch), tilt = random_angle(sketch);
	double from = random_angle(sketch) * RADIANS, sweep = random_real(-355, 355), shrink = 1;

	if (a == 0 || b == 0) {
		end = random_point(sketch);
		scanout_path_elliptic(sketch->path, a, b, tilt, true, true, end.x, end.y);
		add_point(contour, end.x, end.y);
		return;
	}
	/* Radii that are too small must grow to those of this half ellipse. */
	if (!random_int(0, 3)) {
		sweep = copysign(180, sweep);
		shrink = random_real(-1, 1);
	}
	for (int step = 1; step <= CURVE_LINES; step++) {
		double angle = from + sweep * RADIANS * step / CURVE_LINES;
		double u = a * (cos(angle) - cos(from)), v = b * (sin(angle) - sin(from));

		end.x = start.x + u * cos(tilt * RADIANS) - v * sin(tilt * RADIANS);
		end.y = start.y + u * sin(tilt * RADIANS) + v * cos(tilt * RADIANS);
		add_point(contour, end.x, end.y);
	}
	scanout_path_elliptic(sketch->path, a * shrink, b * shrink, tilt, fabs(sweep) > 180,
			      sweep > 0, end.x, end.y);
}

static void add_contour(struct sketch *sketch, struct contour *contour)
{
	struct scanout_point start = random_point(sketch);

	scanout_path_move(sketch->path, start.x, start.y);
	contour->count = 0;
	add_point(contour, start.x, start.y);
	for (int i = 0; i < sketch->segment_count; i++) {
		int kind = sketch->kind == SEGMENT_ANY ? random_int(0, SEGMENT_ANY - 1)
						       : (int)sketch->kind;

		if (kind == SEGMENT_ARC)
			add_arc(sketch, contour);
		else if (kind == SEGMENT_ELLIPTIC)
			add_elliptic(sketch, contour);
		else
			add_bezier(sketch, contour, kind + 1);
	}
	contour->closed = !sketch->open && !random_int(0, 2);
	if (contour->closed) {
		scanout_path_close(sketch->path);
		add_point(contour, start.x, start.y);
	}
}

void sketch_make(struct sketch *sketch)
{
	sketch->path = scanout_path_create(NULL, NULL);
	REQUIRE(sketch->path);
	for (int i = 0; i < sketch->contour_count; i++)
		add_contour(sketch, &sketch->contours[i]);
}

struct scanout_transform random_transform(void)
{
	struct scanout_transform by;

	by.a = random_real(-1.2, 1.2);
	by.b = random_real(-1.2, 1.2);
	by.c = random_real(-1.2, 1.2);
	by.d = random_real(-1.2, 1.2);
	by.e = (1 - by.a - by.c) * SIDE / 2;
	by.f = (1 - by.b - by.d) * SIDE / 2;
	return by;
}

void sketch_transform(struct sketch *sketch, const struct scanout_transform *by)
{
	for (struct contour *contour = sketch->contours;
	     contour < sketch->contours + sketch->contour_count; contour++)
		for (struct scanout_point *p = contour->points;
		     p < contour->points + contour->count; p++)
			*p = (struct scanout_point){ by->a * p->x + by->c * p->y + by->e,
						     by->b * p->x + by->d * p->y + by->f };
}
