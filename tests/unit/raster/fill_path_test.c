// SPDX-License-Identifier: MIT
/* Filled paths are compared with the reference renderer. */
#include <math.h>

#include "tests/unit/raster/sketch.h"

/* Of 255, this is the 1/20 pixel of path.h. */
#define WORST 13

static const struct reference *filled(const struct sketch *sketch)
{
	struct reference *reference = reference_begin();

	for (const struct contour *contour = sketch->contours;
	     contour < sketch->contours + sketch->contour_count; contour++)
		for (int i = 0, last = contour->count - 1; i < contour->count; last = i++)
			reference_edge(reference, contour->points[last], contour->points[i]);
	return reference;
}

static void judge_sketch(struct sketch *sketch, bool hard, struct verdict *verdict)
{
	struct scanout_transform by = random_transform();
	struct scanout_path_options options = { .hard_edges = hard, .even_odd = random_int(0, 1) };
	struct scanout_canvas *canvas;

	sketch->contour_count = random_int(1, MAX_CONTOURS);
	sketch->segment_count = random_int(1, MAX_SEGMENTS);
	sketch_make(sketch);
	if (!random_int(0, 2)) {
		options.transform = &by;
		sketch_transform(sketch, &by);
	}
	canvas = draw_white(sketch->path, &options, false);
	if (hard)
		reference_holds_centres(filled(sketch), canvas, options.even_odd);
	else
		reference_judge(filled(sketch), canvas, options.even_odd, verdict);
	scanout_canvas_destroy(canvas);
	scanout_path_destroy(sketch->path);
}

/* Where windings of both signs cancel, a tangled pixel can be wholly wrong. */
static void check_coverage(bool degenerate)
{
	static const char *const names[] = { "lines", "quadratics", "cubics",
					     "arcs",  "ellipses",   "all kinds" };
	struct tally tangled = { 0 };

	for (enum segment kind = 0; kind <= SEGMENT_ANY; kind++) {
		struct verdict verdict = { .tangled = tangled };

		for (int round = 0; round < 30; round++)
			judge_sketch(&(struct sketch){ .kind = kind, .degenerate = degenerate },
				     false, &verdict);
		check_tally(names[kind], verdict.plain, 1.5, WORST);
		tangled = verdict.tangled;
	}
	check_tally("tangled", tangled, 60, 255);
}

static void coverage_is_the_area_covered(void)
{
	check_coverage(false);
}

static void degenerate_paths_cover_their_area_too(void)
{
	check_coverage(true);
}

static void hard_edges_light_the_centres_that_they_hold(void)
{
	for (int round = 0; round < 60; round++)
		judge_sketch(&(struct sketch){ .kind = SEGMENT_ANY }, true, NULL);
}

/* A parabola from t = -1 to 1, whose tip is at `tip`, and which is `depth` deep along `way`. */
static struct scanout_point parabola_at(struct scanout_point tip, struct scanout_point way,
					double aside, double depth)
{
	return (struct scanout_point){ tip.x + way.x * depth - way.y * aside,
				       tip.y + way.y * depth + way.x * aside };
}

/* The curve's sides are up to 1e12 long. The reference has only its tip, which alone shows. */
static void a_huge_curve_is_still_in_place(void)
{
	struct verdict verdict = { 0 };

	for (int round = 0; round < 33; round++) {
		double size = pow(10, 2 + round % 11), angle = random_real(0, 2 * M_PI);
		double width = round % 2 && size < 1e9 ? sqrt(size * 40) : size / 4;
		struct scanout_point tip = { 15.3, 16.6 }, way = { cos(angle), sin(angle) };
		struct scanout_point from = parabola_at(tip, way, -width, size / 2);
		struct scanout_point control = parabola_at(tip, way, 0, -size / 2);
		struct scanout_point to = parabola_at(tip, way, width, size / 2), last = from;
		struct scanout_path *path = scanout_path_create(NULL, NULL);
		struct reference *reference = reference_begin();
		struct scanout_canvas *canvas;

		scanout_path_move(path, from.x, from.y);
		scanout_path_quadratic(path, control.x, control.y, to.x, to.y);
		for (int i = -100; i <= 100; i++) {
			double aside = i / 4.0;
			struct scanout_point next =
				parabola_at(tip, way, aside, size / 2 * pow(aside / width, 2));

			reference_edge(reference, last, next);
			last = next;
		}
		reference_edge(reference, last, to);
		reference_edge(reference, to, from);
		canvas = draw_white(path, NULL, false);
		reference_judge(reference, canvas, false, &verdict);
		scanout_canvas_destroy(canvas);
		scanout_path_destroy(path);
	}
	check_tally("huge curves", verdict.plain, 3, WORST);
}

/* The top of each circle is at y = 10.25, and is not where one of its arcs ends. */
static void a_huge_arc_is_still_in_place(void)
{
	for (int power = 3; power <= 11; power++) {
		double radius = pow(10, power);
		struct scanout_path *path = scanout_path_create(NULL, NULL);
		struct scanout_canvas *canvas;
		double lit = 0;

		scanout_path_arc(path, 16.5, 10.25 + radius, radius, -10, 350);
		canvas = draw_white(path, NULL, false);
		for (int y = 0; y < SIDE; y++)
			lit += real_at(canvas, 16, y).of[0] / 255;
		CHECK(fabs(SIDE - lit - 10.25) <= 0.05, "at a radius of %g the edge is at %.2f",
		      radius, SIDE - lit);
		scanout_canvas_destroy(canvas);
		scanout_path_destroy(path);
	}
}

static void what_is_beyond_the_range_is_squeezed_into_it(void)
{
	static const char *const data[] = {
		"M-1e11 10.25 H1e11 L0 1e11",
		"M-1e300 10.25 H1e300 V1e300 H-1e300",
		"M-1e20 10.25 H1e20 C1e30 1e30 -1e30 1e30 -1e20 10.25",
	};

	for (size_t i = 0; i < ARRAY_SIZE(data); i++) {
		struct scanout_path *path = scanout_path_create(data[i], NULL);
		struct scanout_canvas *canvas = draw_white(path, NULL, false);

		for (int y = 0; y < SIDE; y++)
			CU_ASSERT_EQUAL(real_at(canvas, y, y).of[0], y < 10   ? 0
								     : y > 10 ? 255
									      : 191);
		scanout_canvas_destroy(canvas);
		scanout_path_destroy(path);
	}
}

const CU_TestInfo tests[] = {
	TEST(coverage_is_the_area_covered),
	TEST(degenerate_paths_cover_their_area_too),
	TEST(hard_edges_light_the_centres_that_they_hold),
	TEST(a_huge_curve_is_still_in_place),
	TEST(a_huge_arc_is_still_in_place),
	TEST(what_is_beyond_the_range_is_squeezed_into_it),
	CU_TEST_INFO_NULL,
};
