// SPDX-License-Identifier: MIT
/* What holds for any figure: the same pixels however it is drawn, and none past a limit. */
#include <math.h>
#include <stdlib.h>

#include "raster/path/flat.h"
#include "raster/path/tile.h"
#include "raster/shapes.h"
#include "tests/unit/raster/sketch.h"
#include "tests/unit/support/wrap.h"

struct job {
	struct scanout_path *path;
	struct scanout_path_options options;
	struct scanout_transform transform;
	double dashes[3];
	struct scanout_paint paint;
	bool stroked;
};

static int reallocs_left = INT_MAX, reallocs_refused;

WRAP(realloc);
WRAP(reallocarray);

void *fake_realloc(void *memory, size_t size)
{
	if (reallocs_left-- > 0)
		return real_realloc(memory, size);
	reallocs_refused++;
	return NULL;
}

void *fake_reallocarray(void *memory, size_t count, size_t size)
{
	return fake_realloc(memory, count * size);
}

static bool try_job(struct scanout_canvas *canvas, const struct job *job,
		    struct scanout_error *error)
{
	return (job->stroked ? scanout_stroke_path : scanout_fill_path)(
		canvas, job->path, &job->paint, &job->options, error);
}

static void draw_job(struct scanout_canvas *canvas, const void *job)
{
	try_job(canvas, job, NULL);
}

/* The job is stretched over a canvas of this size. */
static void random_job(struct job *job, int width, int height)
{
	struct sketch sketch = { SEGMENT_ANY, 2, 3, .degenerate = !random_int(0, 3) };

	sketch_make(&sketch);
	*job = (struct job){ .path = sketch.path,
			     .transform = { .a = (double)width / SIDE, .d = (double)height / SIDE },
			     .options = { .transform = &job->transform, .dashes = job->dashes } };
	job->paint.color = random_color();
	job->stroked = random_int(0, 2);
	job->options.hard_edges = !random_int(0, 3);
	job->options.even_odd = random_int(0, 1);
	job->options.width = pow(2, random_real(-2, 5));
	job->options.cap = (enum scanout_cap)random_int(0, 2);
	job->options.join = (enum scanout_join)random_int(0, 2);
	job->options.dash_count = (size_t)random_int(0, 3);
	for (size_t i = 0; i < ARRAY_SIZE(job->dashes); i++)
		job->dashes[i] = random_real(1, 30);
}

static struct scanout_rect size_for(int round)
{
	return round % 20 == 0	 ? (struct scanout_rect){ 0, 0, 2 * MAX_TILE_WIDTH + 50, 30 }
	       : round % 20 == 1 ? (struct scanout_rect){ 0, 0, 50, 2 * MAX_TILE_ROWS + 50 }
				 : (struct scanout_rect){ 0, 0, 43, 36 };
}

static void clips_bands_and_cpus_change_nothing(void)
{
	for (int round = 0; round < 200; round++) {
		struct scanout_rect size = size_for(round);
		struct job job;

		random_job(&job, size.width, size.height);
		check_every_way(size.width, size.height, draw_job, &job);
		scanout_path_destroy(job.path);
	}
}

static void a_flat_path_paints_what_the_call_does(void)
{
	for (int round = 0; round < 200; round++) {
		struct scanout_rect size = size_for(round), window = random_part(size), bounds;
		struct sample direct = sample_create(size.width, size.height, random_format());
		struct sample whole = sample_clone(&direct), bounded = sample_clone(&direct);
		struct flat_path *flat;
		struct job job;

		random_job(&job, size.width, size.height);
		flat = flat_path_create(job.path, &job.options, job.stroked, window, NULL);
		REQUIRE(flat);
		bounds = flat_path_bounds(flat);
		scanout_canvas_set_clip(&direct.canvas, &window);
		scanout_canvas_set_clip(&bounded.canvas, &bounds);
		draw_job(&direct.canvas, &job);
		flat_path_draw(&whole.canvas, flat, &job.paint);
		flat_path_draw(&bounded.canvas, flat, &job.paint);
		CHECK(same_pixels(&direct.canvas, &whole.canvas), "round %d differs", round);
		CHECK(same_pixels(&direct.canvas, &bounded.canvas), "round %d is out of bounds",
		      round);
		flat_path_destroy(flat);
		scanout_path_destroy(job.path);
		sample_destroy(&direct);
		sample_destroy(&whole);
		sample_destroy(&bounded);
	}
}

static void no_memory_changes_no_pixel(void)
{
	for (int round = 0; round < 8; round++) {
		struct sample fed = sample_create(MAX_TILE_WIDTH + 30, 40, XRGB);
		struct sample starved = sample_clone(&fed);
		struct job job;

		random_job(&job, fed.canvas.bounds.width, 40);
		for (int i = 0; i < 3000; i++)
			scanout_path_line(job.path, i * SIDE / 3000.0, random_real(9, 15));
		draw_job(&fed.canvas, &job);
		reallocs_left = round % 2;
		reallocs_refused = 0;
		CU_ASSERT(try_job(&starved.canvas, &job, NULL));
		reallocs_left = INT_MAX;
		CU_ASSERT(reallocs_refused > 0);
		CU_ASSERT(same_pixels(&fed.canvas, &starved.canvas));
		scanout_path_destroy(job.path);
		sample_destroy(&fed);
		sample_destroy(&starved);
	}
}

/* Each path starts with a line across the canvas. This destroys it. */
static void check_refused(struct scanout_path *path, struct scanout_path_options options,
			  enum scanout_error_code code)
{
	struct job job = { path, options, .paint.color = { 9, 9, 9, 255 }, .stroked = true };
	struct scanout_canvas *canvas = scanout_canvas_create(1, 1, ARGB, NULL);
	struct scanout_error error = { 0 }, flat_error = { 0 };

	CHECK(!try_job(canvas, &job, &error) && error.code == code, "code %d and not %d: %s",
	      error.code, code, error.message);
	check_pixel(canvas, 0, 0, (struct real_color){ { 0 } }, 0);
	CU_ASSERT(!flat_path_create(path, &options, true, canvas->bounds, &flat_error));
	CU_ASSERT_EQUAL(flat_error.code, code);
	scanout_canvas_destroy(canvas);
	scanout_path_destroy(path);
}

static struct scanout_path *line_across(void)
{
	return scanout_path_create("M0 0.5 H9", NULL);
}

static void bad_numbers_are_refused(void)
{
	const struct scanout_path_options plain = { 0 }, bad[] = {
		{ .width = -1 },
		{ .width = NAN },
		{ .miter_limit = -1 },
		{ .cap = SCANOUT_CAP_SQUARE + 1 },
		{ .dash_offset = INFINITY },
		{ .dashes = (double[]){ 1, -1 }, .dash_count = 2 },
		{ .transform = &(struct scanout_transform){ 1, 0, 0, 1, 0, NAN } },
	};
	struct scanout_path *paths[5];

	for (size_t i = 0; i < ARRAY_SIZE(bad); i++)
		check_refused(line_across(), bad[i], SCANOUT_ERROR_INVALID);
	for (size_t i = 0; i < ARRAY_SIZE(paths); i++)
		paths[i] = line_across();
	scanout_path_line(paths[0], NAN, 0);
	scanout_path_quadratic(paths[1], 0, INFINITY, 1, 1);
	scanout_path_arc(paths[2], 0, 0, 1, 0, INFINITY);
	scanout_path_elliptic(paths[3], NAN, 1, 0, false, false, 1, 1);
	scanout_path_elliptic(paths[4], 1, 1, 0, false, false, NAN, 1);
	for (size_t i = 0; i < ARRAY_SIZE(paths); i++) {
		scanout_path_line(paths[i], 0, 0);
		check_refused(paths[i], plain, SCANOUT_ERROR_INVALID);
	}
}

static void a_path_remembers_a_want_of_memory(void)
{
	struct scanout_path *path = line_across();

	reallocs_left = 0;
	for (int i = 0; i < 1000; i++)
		scanout_path_line(path, i, 0);
	reallocs_left = INT_MAX;
	check_refused(path, (struct scanout_path_options){ 0 }, SCANOUT_ERROR_MEMORY);
}

static void past_a_limit_nothing_is_drawn(void)
{
	struct scanout_path_options dashed = { .dashes = (double[]){ 1 }, .dash_count = 1 };
	struct scanout_path *path = line_across();

	for (int i = 2; i <= SCANOUT_PATH_MAX_POINTS; i++)
		scanout_path_move(path, 0, 0);
	check_refused(path, (struct scanout_path_options){ 0 }, SCANOUT_ERROR_LIMIT);

	path = line_across();
	for (int i = 0; i < 100; i++)
		scanout_path_arc(path, 30000, 30000, 30000, 0, 360);
	check_refused(path, (struct scanout_path_options){ .hard_edges = true },
		      SCANOUT_ERROR_LIMIT);

	path = line_across();
	scanout_path_line(path, 2 * SCANOUT_PATH_MAX_DASHES, 0.5);
	scanout_canvas_destroy(draw_white(path, &dashed, true));
	scanout_path_line(path, 2 * SCANOUT_PATH_MAX_DASHES + 3, 0.5);
	check_refused(path, dashed, SCANOUT_ERROR_LIMIT);
	dashed.dashes = (double[]){ 5e-324 };
	check_refused(line_across(), dashed, SCANOUT_ERROR_LIMIT);
}

static double maybe_wild(void)
{
	return random_int(0, 7) ? random_real(-5, 25) : random_wild();
}

static void any_numbers_are_safe(void)
{
	for (int round = 0; round < 180; round++) {
		struct job job;
		double n[7], *reals[] = { &job.options.width,	    &job.options.miter_limit,
					  &job.options.dash_offset, &job.dashes[0],
					  &job.transform.a,	    &job.transform.c,
					  &job.transform.f };

		random_job(&job, 19, 11);
		for (size_t i = 0; i < ARRAY_SIZE(n); i++) {
			n[i] = maybe_wild();
			if (!random_int(0, 9))
				*reals[i] = random_wild();
		}
		if (round % 3 == 0)
			scanout_path_cubic(job.path, n[0], n[1], n[2], n[3], n[4], n[5]);
		else if (round % 3 == 1)
			scanout_path_arc(job.path, n[0], n[1], n[2], 20 * n[3], 20 * n[4]);
		else
			scanout_path_elliptic(job.path, n[0], n[1], n[2], n[3] > 9, n[4] > 9, n[5],
					      n[6]);
		/* Most of the dashed ones would only count up to the limit. */
		if (round % 7)
			job.options.dash_count = 0;
		check_every_way(19, 11, draw_job, &job);
		scanout_path_destroy(job.path);
	}
}

static bool is_in(struct scanout_rect rect, int x, int y)
{
	return x >= rect.x && x < rect_right(rect) && y >= rect.y && y < rect_bottom(rect);
}

static void check_difference(const struct sector *a, const struct sector *b, int side)
{
	struct scanout_paint white = { .color = { 255, 255, 255, 255 } };
	struct scanout_canvas *old = scanout_canvas_create(side, side, XRGB, NULL);
	struct scanout_canvas *new = scanout_canvas_create(side, side, XRGB, NULL);
	const uint32_t *before = scanout_canvas_pixels(old), *after = scanout_canvas_pixels(new);
	struct scanout_rect ends[2];
	int missed = 0;

	REQUIRE(sector_difference(a, b, ends));
	sector_draw(old, a, &white);
	sector_draw(new, b, &white);
	for (int i = 0; i < side * side; i++)
		missed += before[i] != after[i] && !is_in(ends[0], i % side, i / side) &&
			  !is_in(ends[1], i % side, i / side);
	CHECK(!missed, "%d pixels: radius %g, stroke %g, cap %d, hard %d, %g to %g, then %g to %g",
	      missed, a->radius, a->stroke, a->cap, a->hard, a->from, a->to, b->from, b->to);
	scanout_canvas_destroy(old);
	scanout_canvas_destroy(new);
}

/* Whole quarters give the empty and the whole circle, and ends that pass each other. */
static double random_turn(double most)
{
	return random_int(0, 2) ? random_real(-most, most) : 90 * random_int(-4, 4) * (most > 90);
}

static void a_sector_changes_only_at_its_ends(void)
{
	for (int round = 0; round < 1500; round++) {
		int side = round % 30 ? 48 : 320;
		struct sector a = { .middle = { side / 2.0, side / 2.0 + 0.3 } }, b;

		a.radius = random_real(1, side / 2.0);
		a.stroke = random_int(0, 3) ? random_real(0.2, a.radius) : 0;
		a.cap = (enum scanout_cap)random_int(0, 2);
		a.hard = !random_int(0, 3);
		a.from = random_turn(400);
		a.to = a.from + random_turn(400);
		b = a;
		b.from += random_int(0, 1) ? 0 : random_turn(round % 4 ? 9 : 400);
		b.to += random_turn(round % 4 ? 9 : 400);
		check_difference(&a, &b, side);
	}
}

static void a_small_step_of_a_ring_is_a_small_box(void)
{
	struct sector a = { { 400, 400 }, 400, 20, 0, 100, SCANOUT_CAP_ROUND, false }, b = a;
	struct scanout_rect ends[2];

	b.to = 101;
	REQUIRE(sector_difference(&a, &b, ends));
	CU_ASSERT(rect_is_empty(ends[0]) && ends[1].width < 60 && ends[1].height < 60);
	b.stroke++;
	CU_ASSERT(!sector_difference(&a, &b, ends));
}

const CU_TestInfo tests[] = {
	TEST(clips_bands_and_cpus_change_nothing),
	TEST(a_flat_path_paints_what_the_call_does),
	TEST(no_memory_changes_no_pixel),
	TEST(bad_numbers_are_refused),
	TEST(a_path_remembers_a_want_of_memory),
	TEST(past_a_limit_nothing_is_drawn),
	TEST(any_numbers_are_safe),
	TEST(a_sector_changes_only_at_its_ends),
	TEST(a_small_step_of_a_ring_is_a_small_box),
	CU_TEST_INFO_NULL,
};
