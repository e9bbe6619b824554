// SPDX-License-Identifier: MIT
/* Tests of lines against the exact rule for their pixels. */
#include <float.h>
#include <math.h>
#include <stdlib.h>

#include "tests/unit/raster/sample.h"

struct job {
	struct scanout_point points[4];
	size_t count;
	struct scanout_color color;
	struct scanout_line_options options;
};

static void draw(struct scanout_canvas *canvas, const void *what)
{
	const struct job *job = what;
	const struct scanout_point *ends = job->points;

	if (job->count == 2)
		scanout_draw_line(canvas, ends[0].x, ends[0].y, ends[1].x, ends[1].y, job->color,
				  &job->options);
	else
		scanout_draw_polyline(canvas, job->points, job->count, job->color, &job->options);
}

static int64_t fixed(double coordinate)
{
	return (int64_t)floor(coordinate * 256 + 0.5);
}

/* floor((start + step * 256 * delta / k) / 256), by long multiplication so that it cannot wrap. */
static int64_t rule(int64_t start, int64_t delta, int64_t k, int64_t step)
{
	int64_t quotient = 0, remainder = 0;

	for (int bit = 52; bit >= 0; bit--) {
		quotient *= 2;
		remainder = 2 * remainder + (step * 256 >> bit & 1) * delta;
		for (; remainder >= k; remainder -= k)
			quotient++;
		for (; remainder < 0; remainder += k)
			quotient--;
	}
	return (start + quotient) >> 8;
}

static void light(bool *lit, struct scanout_rect size, int64_t x, int64_t y)
{
	if (x >= 0 && x < size.width && y >= 0 && y < size.height)
		lit[y * size.width + x] = true;
}

/* Tries every step that could be on the canvas. */
static void light_line(bool *lit, struct scanout_rect size, struct scanout_point from,
		       struct scanout_point to)
{
	int64_t x = fixed(from.x), y = fixed(from.y), dx = fixed(to.x) - x, dy = fixed(to.y) - y;
	int64_t k = MAX(llabs(dx), llabs(dy)), away = llabs(k == llabs(dx) ? x : y) / 256;
	int64_t reach = size.width + size.height + 2;

	for (int64_t i = MAX(0, away - reach); i < away + reach && i * 256 < k; i++)
		light(lit, size, rule(x, dx, k, i), rule(y, dy, k, i));
}

/* Gives the number of pixels lit. */
static int check_job(const struct job *job, const struct job *same_as, int width, int height,
		     enum scanout_format format)
{
	struct sample before = sample_create(width, height, format);
	struct sample after = draw_every_way(&before, draw, job);
	struct scanout_point end = same_as->points[same_as->count - 1];
	bool *lit = calloc((size_t)width * (size_t)height, sizeof(*lit)), good = true;
	int count = 0;

	REQUIRE(lit);
	for (size_t i = 1; i < same_as->count; i++)
		light_line(lit, before.canvas.bounds, same_as->points[i - 1], same_as->points[i]);
	if (same_as->options.last)
		light(lit, before.canvas.bounds, fixed(end.x) >> 8, fixed(end.y) >> 8);
	for (int i = 0; good && i < width * height; i++) {
		good = check_painted(&after.canvas, &before.canvas, i % width, i / width,
				     job->color, lit[i]);
		count += lit[i];
	}
	free(lit);
	sample_destroy(&before);
	sample_destroy(&after);
	REQUIRE(good);
	return count;
}

static void the_classic_lines_follow_the_rule(void)
{
	struct job steep = { { { 0, 0 }, { 500, 800 } }, 2, { 0, 0, 255, 255 }, { 0 } };
	struct job shallow = { { { 50, 50 }, { 600, 350 } }, 2, { 85, 85, 255, 255 }, { 0 } };

	CU_ASSERT_EQUAL(check_job(&steep, &steep, 1000, 1000, XRGB), 800);
	CU_ASSERT_EQUAL(check_job(&shallow, &shallow, 640, 480, XRGB), 550);
}

static double random_coordinate(void)
{
	static const int grains[] = { 1, 2, 256, 1000 };
	int grain = grains[random_int(0, 3)];

	return (double)random_int(-10 * grain, 40 * grain) / grain;
}

static struct job random_job(void)
{
	struct job job = { .count = 2, .color = random_color() };

	job.options.last = random_int(0, 1);
	for (size_t i = 0; i < ARRAY_SIZE(job.points); i++) {
		job.points[i].x = random_coordinate();
		job.points[i].y = random_coordinate();
	}
	return job;
}

static void random_lines_follow_the_rule(void)
{
	for (int i = 0; i < 1000; i++) {
		struct job job = random_job();

		if (i % 20 == 0)
			job.points[1] = job.points[0];
		check_job(&job, &job, random_int(1, 33), random_int(1, 33), random_format());
	}
}

static void far_ends_are_exact(void)
{
	int lit = 0;

	for (int i = 0; i < 400; i++) {
		struct job job = random_job();
		int bits = i % 2 ? 9 : random_int(-20, 9);
		double dx = ldexp(random_int(-2000000000, 2000000000), bits);
		double dy = ldexp(random_int(-2000000000, 2000000000), bits);

		job.points[0].x -= dx;
		job.points[0].y -= dy;
		job.points[1].x += dx;
		job.points[1].y += dy;
		lit += check_job(&job, &job, 31, 31, XRGB);
	}
	CU_ASSERT(lit > 4000);
}

/* The lines pass exactly through pixel corners, or just by them, where any rounding shows. */
static void far_lines_through_corners_are_exact(void)
{
	for (int i = 0; i < 400; i++) {
		struct job job = random_job();
		double reach = random_bits() * 25.0 + 1;
		double dx = reach * random_int(1, 9), dy = reach * random_int(-9, 9);

		job.points[0] = (struct scanout_point){ 8 - dx, 8 - dy };
		job.points[1] =
			(struct scanout_point){ 8 + dx, 8 + dy + random_int(-1, 1) / 256.0 };
		CU_ASSERT(check_job(&job, &job, 16, 16, XRGB) >= 15);
	}
}

/* The points run to the right, so the lines meet only at their joints. */
static void joints_are_blended_once(void)
{
	for (int i = 0; i < 300; i++) {
		struct job job = random_job();

		job.count = (size_t)random_int(1, 4);
		job.color.a = 100;
		for (size_t j = 0; j < job.count; j++)
			job.points[j] =
				(struct scanout_point){ 12.0 * (double)j + job.points[j].x / 20,
							5 + job.points[j].y / 8 };
		check_job(&job, &job, 40, 12, random_format());
	}
}

static void absurd_ends_are_cut_or_refused(void)
{
	static const struct scanout_point cases[][4] = {
		/* A line, and one within range that lights the same pixels. */
		{ { -1e300, 5 }, { DBL_MAX, 5 }, { -99, 5 }, { 99, 5 } },
		{ { -DBL_MAX, -DBL_MAX }, { DBL_MAX, DBL_MAX }, { -99, -99 }, { 99, 99 } },
		{ { 3, 4 }, { 3 + 0x1p80, 0x1p79 }, { 3, 4 }, { 203, 104 } },
		{ { 7, 1e30 }, { 7, 2 }, { 7, 99 }, { 7, 2 } },
		{ { -1e300, 1e299 }, { 1e300, 1e299 } },
		{ { 1e20, 1e20 }, { 1e20, 1e20 } },
		{ { NAN, 1 }, { 9, 9 } },
		{ { 1, 1 }, { 9, NAN } },
		{ { 1, 1 }, { INFINITY, 9 } },
		{ { 1, -INFINITY }, { 1, INFINITY } },
	};

	for (size_t i = 0; i < ARRAY_SIZE(cases); i++) {
		struct job job = { { cases[i][0], cases[i][1] }, 2, { 9, 9, 9, 200 }, { 0 } };
		struct job near = { .points = { cases[i][2], cases[i][3] }, .count = 2 };

		check_job(&job, &near, 20, 20, XRGB);
	}
}

const CU_TestInfo tests[] = {
	TEST(the_classic_lines_follow_the_rule),
	TEST(random_lines_follow_the_rule),
	TEST(far_ends_are_exact),
	TEST(far_lines_through_corners_are_exact),
	TEST(joints_are_blended_once),
	TEST(absurd_ends_are_cut_or_refused),
	CU_TEST_INFO_NULL,
};
