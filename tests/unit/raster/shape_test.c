// SPDX-License-Identifier: MIT
/* Coverage is compared with a count of the points that plain geometry puts inside each shape. */
#include <math.h>
#include <stdlib.h>

#include "tests/unit/raster/sample.h"

#define WIDTH	40
#define HEIGHT	36
#define SAMPLES 233

enum kind {
	LINE,
	POLYLINE,
	HARD_POLYLINE,
	TRIANGLE,
	RECT,
	PROGRESS,
	CIRCLE,
	ARC,
	KINDS
};

struct shape {
	enum kind kind;
	struct scanout_point points[4]; /* the first is a circle's middle */
	struct scanout_rect rect;
	double width, radius, stroke, from, sweep, share;
	struct scanout_color color;
};

static struct shape random_shape(enum kind kind)
{
	struct shape shape = { .kind = kind, .color = { 255, 255, 255, 255 } };

	for (int i = 0; i < 4; i++)
		shape.points[i] =
			(struct scanout_point){ random_real(-5, 45), random_real(-5, 40) };
	shape.rect = (struct scanout_rect){ random_int(-5, 20), random_int(-5, 20),
					    random_int(1, 40), random_int(1, 30) };
	shape.width = kind == HARD_POLYLINE ? random_real(1.1, 9) : pow(2, random_real(-2, 3));
	shape.radius = random_real(kind >= CIRCLE ? 2 : 0, 18);
	shape.stroke = random_int(0, 1) * random_real(0.3, 6);
	shape.from = random_real(-400, 400);
	shape.sweep = kind == ARC ? random_real(1, 359) : 360;
	shape.share = random_real(-1, 1);
	return shape;
}

static void draw_shape(struct scanout_canvas *canvas, const void *what)
{
	const struct shape *s = what;
	struct scanout_line_options line = { .smooth = s->kind != HARD_POLYLINE,
					     .width = s->width };
	struct scanout_shape_options options = { .stroke = s->stroke };
	struct scanout_point at = s->points[0];

	if (s->kind <= HARD_POLYLINE)
		scanout_draw_polyline(canvas, s->points, s->kind == LINE ? 2 : 4, s->color, &line);
	else if (s->kind == TRIANGLE)
		scanout_draw_polygon(canvas, s->points, 3, s->color, NULL);
	else if (s->kind == RECT)
		scanout_draw_rect(canvas, s->rect, s->radius, s->color, &options);
	else if (s->kind == PROGRESS)
		scanout_draw_progress(canvas, s->rect, s->radius, s->share, s->color);
	else if (s->kind == CIRCLE)
		scanout_draw_circle(canvas, at.x, at.y, s->radius, s->color, &options);
	else
		scanout_draw_arc(canvas, at.x, at.y, s->radius, s->from, s->from + s->sweep,
				 s->color, &options);
}

static bool in_disc(double x, double y, double radius)
{
	return x * x + y * y < radius * radius;
}

static double cross(struct scanout_point a, struct scanout_point b, double x, double y)
{
	return (b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x);
}

static bool in_polyline(const struct shape *s, int count, double x, double y)
{
	for (int i = 0; i + 1 < count; i++) {
		struct scanout_point a = s->points[i], b = s->points[i + 1];
		double dx = b.x - a.x, dy = b.y - a.y, square = dx * dx + dy * dy;
		double along = (x - a.x) * dx + (y - a.y) * dy, aside = cross(a, b, x, y);

		if (along > 0 && along < square && 4 * aside * aside < s->width * s->width * square)
			return true;
		if (i && in_disc(x - a.x, y - a.y, s->width / 2))
			return true;
	}
	return false;
}

static bool in_rect(const struct shape *s, double inset, double x, double y)
{
	double radius = MAX(MIN(s->radius, MIN(s->rect.width, s->rect.height) / 2.0) - inset, 0);
	double in_x = MIN(x - s->rect.x, s->rect.x + s->rect.width - x) - inset;
	double in_y = MIN(y - s->rect.y, s->rect.y + s->rect.height - y) - inset;

	return in_x > 0 && in_y > 0 &&
	       (MAX(in_x, in_y) >= radius || in_disc(radius - in_x, radius - in_y, radius));
}

static bool in_arc(const struct shape *s, double x, double y)
{
	bool hollow = s->stroke > 0 && s->stroke < s->radius;
	double out = s->radius - s->stroke / 2;

	if (!in_disc(x, y, s->radius) || (hollow && in_disc(x, y, s->radius - s->stroke)))
		return false;
	if (s->kind == CIRCLE || fmod(atan2(x, -y) * 180 / M_PI - s->from + 720, 360) < s->sweep)
		return true;
	for (int end = 0; hollow && end < 2; end++) {
		double angle = (s->from + end * s->sweep) * M_PI / 180;

		if (in_disc(x - out * sin(angle), y + out * cos(angle), s->stroke / 2))
			return true;
	}
	return false;
}

static bool holds(const struct shape *s, double x, double y)
{
	const struct scanout_point *p = s->points;

	if (s->kind <= HARD_POLYLINE)
		return in_polyline(s, s->kind == LINE ? 2 : 4, x, y);
	if (s->kind == TRIANGLE)
		return (cross(p[0], p[1], x, y) > 0) == (cross(p[1], p[2], x, y) > 0) &&
		       (cross(p[0], p[1], x, y) > 0) == (cross(p[2], p[0], x, y) > 0);
	if (s->kind == RECT)
		return in_rect(s, 0, x, y) && !(s->stroke > 0 && in_rect(s, s->stroke, x, y));
	if (s->kind == PROGRESS)
		return in_rect(s, 0, x, y) &&
		       in_rect(s, 0, x + copysign(1 - fabs(s->share), s->share) * s->rect.width, y);
	return in_arc(s, x - p[0].x, y - p[0].y);
}

/* The samples are a Fibonacci lattice, so no two share a row or a column. */
static double true_coverage(const struct shape *shape, int x, int y)
{
	int count = 0;

	for (int i = 0; i < SAMPLES; i++)
		count += holds(shape, x + (i + 0.5) / SAMPLES,
			       y + (i * 89 % SAMPLES + 0.5) / SAMPLES);
	return 255.0 * count / SAMPLES;
}

static struct scanout_canvas *draw_on_black(const struct shape *shape)
{
	struct scanout_canvas *canvas = scanout_canvas_create(WIDTH, HEIGHT, XRGB, NULL);

	REQUIRE(canvas);
	draw_shape(canvas, shape);
	return canvas;
}

/* `mean` is over the pixels on an edge. A large `worst` is for parts that overlap on an edge. */
static void check_coverage(enum kind kind, double mean, double worst)
{
	double sum = 0, most = 0;
	int edges = 0;

	for (int round = 0; round < 10; round++) {
		struct shape shape = random_shape(kind);
		struct scanout_canvas *canvas = draw_on_black(&shape);

		for (int i = 0; i < WIDTH * HEIGHT; i++) {
			double want = true_coverage(&shape, i % WIDTH, i / WIDTH);
			double off = fabs(real_at(canvas, i % WIDTH, i / WIDTH).of[0] - want);

			edges += want > 0 && want < 255;
			sum += off;
			most = MAX(most, off);
		}
		scanout_canvas_destroy(canvas);
	}
	CHECK(edges > 100 && sum / edges <= mean && most <= worst,
	      "kind %d is off by %.2f on average and %.0f at worst", kind, sum / edges, most);
}

static void coverage_is_the_area_covered(void)
{
	check_coverage(LINE, 1.2, 14);
	check_coverage(POLYLINE, 4.5, 144);
	check_coverage(TRIANGLE, 1.2, 12);
	check_coverage(RECT, 1.3, 12);
	check_coverage(PROGRESS, 1.3, 12);
	check_coverage(CIRCLE, 1.3, 13);
	check_coverage(ARC, 1.3, 64);
}

static void check_centres(const struct shape *shape)
{
	struct scanout_canvas *canvas = draw_on_black(shape);

	for (int i = 0; i < WIDTH * HEIGHT; i++) {
		int x = i % WIDTH, y = i / WIDTH, votes = 0;
		double got = real_at(canvas, x, y).of[0];

		/* A centre on the very edge may go either way. */
		for (int corner = 0; corner < 4; corner++)
			votes += 255 * holds(shape, x + 0.498 + (corner & 1) * 0.004,
					     y + 0.498 + (corner >> 1) * 0.004) ==
				 got;
		REQUIRE(votes);
	}
	scanout_canvas_destroy(canvas);
}

static void a_hard_line_lights_the_centres_that_it_holds(void)
{
	for (int round = 0; round < 50; round++) {
		struct shape shape = random_shape(HARD_POLYLINE);

		check_centres(&shape);
	}
}

/* The joint is nearer to the end than the line is wide, so its disc shows behind that end. */
static void a_joint_is_round_even_next_to_an_end(void)
{
	for (int round = 0; round < 20; round++) {
		struct shape shape = random_shape(HARD_POLYLINE);

		shape.width = 9;
		for (int end = 0; end < 2; end++) {
			shape.points[3 * end].x = shape.points[1 + end].x + random_real(-2, 2);
			shape.points[3 * end].y = shape.points[1 + end].y + random_real(-2, 2);
		}
		check_centres(&shape);
	}
}

/* A centre on a side belongs to the polygon on its right, also where a corner is off the canvas. */
static void a_hard_side_through_centres_is_exact(void)
{
	for (int out = 0; out < 5; out++) {
		struct scanout_canvas *canvas = scanout_canvas_create(20, 20, XRGB, NULL);
		struct scanout_point corners[] = { { 20 + out, -out },
						   { -out, 20 + out },
						   { 30, 30 } };

		scanout_draw_polygon(canvas, corners, 3, scanout_rgb(255, 255, 255),
				     &(struct scanout_shape_options){ .hard_edges = true });
		for (int x = 0; x < 20; x++)
			for (int y = 0; y < 20; y++)
				REQUIRE(real_at(canvas, x, y).of[0] == (x + y >= 19 ? 255 : 0));
		scanout_canvas_destroy(canvas);
	}
}

static void whole_widths_give_whole_pixels(void)
{
	static const struct {
		enum kind kind;
		double y, width;
	} lines[] = { { POLYLINE, 9.5, 1 },
		      { POLYLINE, 9, 2 },
		      { HARD_POLYLINE, 9.5, 2 },
		      { HARD_POLYLINE, 9, 3 } };

	for (size_t i = 0; i < ARRAY_SIZE(lines); i++) {
		struct shape shape = random_shape(lines[i].kind);
		double y = lines[i].y;
		struct scanout_canvas *canvas;
		int full = 0, lit = 0;

		shape.width = lines[i].width;
		shape.points[0] = shape.points[1] = (struct scanout_point){ 3, y };
		shape.points[2] = (struct scanout_point){ 17.3, y };
		shape.points[3] = (struct scanout_point){ 33, y };
		canvas = draw_on_black(&shape);
		for (int at = 0; at < WIDTH * HEIGHT; at++) {
			full += real_at(canvas, at % WIDTH, at / WIDTH).of[0] == 255;
			lit += real_at(canvas, at % WIDTH, at / WIDTH).of[0] > 0;
		}
		CHECK(full == 30 * shape.width && lit == full, "line %zu: %d of %d", i, full, lit);
		scanout_canvas_destroy(canvas);
	}
}

static void a_translucent_shape_is_blended_once(void)
{
	for (int round = 0; round < 10 * KINDS; round++) {
		struct shape shape = random_shape((enum kind)(round % KINDS));
		struct scanout_canvas *solid = draw_on_black(&shape), *faint;

		shape.color.a = 102;
		faint = draw_on_black(&shape);
		for (int x = 0; x < WIDTH; x++)
			for (int y = 0; y < HEIGHT; y++)
				REQUIRE(fabs(real_at(faint, x, y).of[0] -
					     0.4 * real_at(solid, x, y).of[0]) <= 0.5);
		scanout_canvas_destroy(solid);
		scanout_canvas_destroy(faint);
	}
}

static void clips_bands_and_cpus_change_nothing(void)
{
	for (int round = 0; round < 120 * KINDS; round++) {
		struct shape shape = random_shape((enum kind)(round % KINDS));

		/* Some are wider than a tile. */
		for (int i = 0; round < 3 * KINDS && i < 4; i++)
			shape.points[i].x = shape.points[i].x * (i ? 60 : 1) + (i ? 0 : 2028);
		shape.rect.width *= round < 3 * KINDS ? 100 : 1;
		shape.color = random_color();
		check_every_way(round < 3 * KINDS ? 2100 : WIDTH + 3, HEIGHT, draw_shape, &shape);
	}
}

static void any_numbers_are_safe(void)
{
	static const int far[] = { INT_MIN, -1, 0, INT_MAX };

	for (int round = 0; round < 300 * KINDS; round++) {
		struct shape s = random_shape((enum kind)(round % KINDS));
		double *reals[] = { &s.points[0].x, &s.points[0].y, &s.points[1].x, &s.points[1].y,
				    &s.width,	    &s.radius,	    &s.stroke,	    &s.from,
				    &s.sweep,	    &s.share };
		int *whole[] = { &s.rect.x, &s.rect.y, &s.rect.width, &s.rect.height };

		for (int changes = random_int(1, 6); changes; changes--)
			*reals[random_bits() % ARRAY_SIZE(reals)] = random_wild();
		for (int changes = random_int(0, 2); changes; changes--)
			*whole[random_int(0, 3)] = far[random_int(0, 3)];
		s.color = random_color();
		check_every_way(19, 11, draw_shape, &s);
	}
}

/* Each of these has its edge along y = 10.25, and would never finish if its size counted. */
static void huge_shapes_are_still_in_place(void)
{
	const struct shape shapes[] = {
		{ LINE, { { -1e300, 30.25 }, { 1e300, 30.25 } }, .width = 40 },
		{ TRIANGLE, { { -1e11, 10.25 }, { 1e11, 10.25 }, { 0, 1e11 } }, .width = 0 },
		{ CIRCLE, { { 20, 1e11 + 10.25 } }, .radius = 1e11 },
	};

	for (size_t i = 0; i < ARRAY_SIZE(shapes); i++) {
		struct shape shape = shapes[i];
		struct scanout_canvas *canvas;

		shape.color = scanout_rgb(255, 255, 255);
		canvas = draw_on_black(&shape);
		for (int y = 0; y < HEIGHT; y++)
			CU_ASSERT_EQUAL(real_at(canvas, y, y).of[0], y < 10   ? 0
								     : y > 10 ? 255
									      : 191);
		scanout_canvas_destroy(canvas);
	}
}

const CU_TestInfo tests[] = {
	TEST(coverage_is_the_area_covered),
	TEST(a_hard_line_lights_the_centres_that_it_holds),
	TEST(a_joint_is_round_even_next_to_an_end),
	TEST(a_hard_side_through_centres_is_exact),
	TEST(whole_widths_give_whole_pixels),
	TEST(a_translucent_shape_is_blended_once),
	TEST(clips_bands_and_cpus_change_nothing),
	TEST(any_numbers_are_safe),
	TEST(huge_shapes_are_still_in_place),
	CU_TEST_INFO_NULL,
};
