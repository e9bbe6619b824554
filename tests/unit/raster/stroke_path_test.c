// SPDX-License-Identifier: MIT
/*
 * A stroke is compared with the union of a strip for each line, and a shape for each end and joint.
 */
#include <math.h>
#include <string.h>

#include "tests/unit/raster/sketch.h"

struct tracer {
	struct reference *reference;
	const struct scanout_path_options *pen;
};

static struct scanout_point moved(struct scanout_point at, struct scanout_point way, double ahead,
				  double aside)
{
	return (struct scanout_point){ at.x + way.x * ahead - way.y * aside,
				       at.y + way.y * ahead + way.x * aside };
}

static void add_strip(const struct tracer *tracer, struct scanout_point at,
		      struct scanout_point way, double length)
{
	double half = tracer->pen->width / 2;

	reference_convex(
		tracer->reference,
		(struct scanout_point[]){ moved(at, way, 0, half), moved(at, way, length, half),
					  moved(at, way, length, -half), moved(at, way, 0, -half) },
		4);
}

/* The fan of the pen as it turns from `way` through an angle, on the outside of the turn. */
static void add_fan(const struct tracer *tracer, struct scanout_point at, struct scanout_point way,
		    double turn)
{
	struct scanout_point fan[50] = { at };
	double half = tracer->pen->width / 2;
	int steps = 1 + (int)(fabs(turn) * 15);

	for (int i = 0; i <= steps; i++)
		fan[i + 1] = moved(at, way, half * sin(fabs(turn) * i / steps),
				   -copysign(half, turn) * cos(turn * i / steps));
	reference_convex(tracer->reference, fan, steps + 2);
}

static void add_cap(const struct tracer *tracer, struct scanout_point at, struct scanout_point way,
		    double sign)
{
	way = (struct scanout_point){ way.x * sign, way.y * sign };
	if (tracer->pen->cap == SCANOUT_CAP_ROUND)
		add_fan(tracer, at, way, M_PI);
	else if (tracer->pen->cap == SCANOUT_CAP_SQUARE)
		add_strip(tracer, at, way, tracer->pen->width / 2);
}

static void add_joint(const struct tracer *tracer, struct scanout_point at, struct scanout_point in,
		      struct scanout_point out)
{
	const struct scanout_path_options *pen = tracer->pen;
	double turn = atan2(in.x * out.y - in.y * out.x, in.x * out.x + in.y * out.y);
	double aside = -copysign(pen->width / 2, turn),
	       limit = pen->miter_limit > 0 ? pen->miter_limit : 4;
	bool mitered = pen->join == SCANOUT_JOIN_MITER && cos(turn / 2) * limit >= 1;

	if (pen->join == SCANOUT_JOIN_ROUND)
		add_fan(tracer, at, in, turn);
	else
		reference_convex(
			tracer->reference,
			(struct scanout_point[]){
				at, moved(at, in, 0, aside),
				moved(at, in, mitered ? fabs(aside * tan(turn / 2)) : 0, aside),
				moved(at, out, 0, aside) },
			4);
}

/* A contour as lines that have a length. */
struct course {
	struct leg {
		struct scanout_point at, way;
		double start, end;
	} legs[ARRAY_SIZE(((struct contour *)0)->points)];
	int count;
	double length;
};

static void measure(struct course *course, const struct contour *contour)
{
	course->count = 0;
	course->length = 0;
	for (const struct scanout_point *p = contour->points;
	     p < contour->points + contour->count - 1; p++) {
		double x = p[1].x - p->x, y = p[1].y - p->y, length = hypot(x, y);

		if (length < 1e-9)
			continue;
		course->legs[course->count++] = (struct leg){
			*p, { x / length, y / length }, course->length, course->length + length
		};
		course->length += length;
	}
}

/* The part between two distances along the course. An end that is `joined` has no cap. */
static void add_dash(const struct tracer *tracer, const struct course *course, double from,
		     double to, bool joined)
{
	for (const struct leg *leg = course->legs; leg < course->legs + course->count; leg++) {
		double start = MAX(from, leg->start), end = MIN(to, leg->end);
		struct scanout_point at = moved(leg->at, leg->way, start - leg->start, 0);

		if (start > end)
			continue;
		add_strip(tracer, at, leg->way, end - start);
		if (start > from)
			add_joint(tracer, at, leg[-1].way, leg->way);
		else if (!joined || from > 0)
			add_cap(tracer, at, leg->way, -1);
		if (end == to && (!joined || to < course->length))
			add_cap(tracer, moved(at, leg->way, end - start, 0), leg->way, 1);
	}
}

static void add_contour(const struct tracer *tracer, const struct contour *contour)
{
	const struct scanout_path_options *pen = tracer->pen;
	static struct course course;
	double dashes[200][2] = { { 0, INFINITY } }, period = 0, at;
	int count = !pen->dash_count;
	bool joined;

	measure(&course, contour);
	if (!course.count) {
		add_cap(tracer, contour->points[0], (struct scanout_point){ 1, 0 }, 1);
		add_cap(tracer, contour->points[0], (struct scanout_point){ 1, 0 }, -1);
		return;
	}
	for (size_t i = 0; i < 2 * pen->dash_count; i++)
		period += pen->dashes[i % pen->dash_count];
	at = period > 0 ? period * floor(pen->dash_offset / period) - pen->dash_offset : 0;
	for (size_t i = 0; pen->dash_count && at < course.length; i++) {
		dashes[count][0] = MAX(at, 0);
		at += pen->dashes[i % pen->dash_count];
		dashes[count][1] = at;
		count += i % 2 == 0 && at >= 0;
		REQUIRE(count < (int)ARRAY_SIZE(dashes));
	}
	joined = contour->closed && count && dashes[0][0] == 0 &&
		 dashes[count - 1][1] > course.length;
	for (int i = 0; i < count; i++)
		add_dash(tracer, &course, dashes[i][0], MIN(dashes[i][1], course.length), joined);
	if (joined)
		add_joint(tracer, contour->points[0], course.legs[course.count - 1].way,
			  course.legs[0].way);
}

static void judge_stroke(struct sketch *sketch, const struct scanout_path_options *pen,
			 struct tally *tally)
{
	struct tracer tracer = { reference_begin(), pen };
	struct scanout_canvas *canvas;

	sketch_make(sketch);
	if (pen->transform)
		sketch_transform(sketch, pen->transform);
	for (int i = 0; i < sketch->contour_count; i++)
		add_contour(&tracer, &sketch->contours[i]);
	canvas = draw_white(sketch->path, pen, true);
	if (pen->hard_edges)
		reference_holds_centres(tracer.reference, canvas, false);
	else
		reference_judge_union(tracer.reference, canvas, tally);
	scanout_canvas_destroy(canvas);
	scanout_path_destroy(sketch->path);
}

static struct scanout_path_options random_pen(int round)
{
	static const double limits[] = { 0, 1, 1.5, 10 };

	return (struct scanout_path_options){ .width = random_real(0.5, 7),
					      .cap = (enum scanout_cap)(round % 3),
					      .join = (enum scanout_join)(round / 3 % 3),
					      .miter_limit = limits[round / 9 % 4],
					      .even_odd = round % 2 };
}

/* Some dashes are dots, and the offset may be negative or many periods long. */
static void add_random_dashes(struct scanout_path_options *pen, double dashes[4])
{
	pen->dashes = dashes;
	pen->dash_count = (size_t)random_int(1, 4);
	pen->dash_offset = random_real(-100, 100);
	for (size_t i = 0; i < pen->dash_count; i++)
		dashes[i] = random_real(3, 14);
	if (pen->dash_count > 1 && !random_int(0, 2))
		dashes[0] = 0;
}

/* Hard edges show the outline itself, with nothing blurred where it crosses itself. */
static void lines_have_their_caps_joins_and_dashes(void)
{
	for (int round = 0; round < 216; round++) {
		struct scanout_path_options pen = random_pen(round);
		struct scanout_transform by = random_transform();
		double dashes[4];

		pen.hard_edges = true;
		pen.transform = round % 5 ? NULL : &by;
		if (round >= 108)
			add_random_dashes(&pen, dashes);
		judge_stroke(&(struct sketch){ SEGMENT_LINE, 2, random_int(1, MAX_SEGMENTS),
					       .degenerate = round >= 72 && round < 108 },
			     &pen, NULL);
	}
}

/* With round caps and joins a stroke is all that is near its path, even at a cusp. */
static void a_round_pen_covers_all_that_is_near_a_curve(void)
{
	for (int round = 0; round < 90; round++) {
		struct scanout_path_options pen = { .hard_edges = true,
						    .width = pow(2, random_real(0, 4.5)),
						    .cap = SCANOUT_CAP_ROUND,
						    .join = SCANOUT_JOIN_ROUND };
		double dashes[4];

		if (round % 3 == 2)
			add_random_dashes(&pen, dashes);
		judge_stroke(&(struct sketch){ SEGMENT_ANY, 1, 2, .degenerate = round % 3 == 1 },
			     &pen, NULL);
	}
}

static void one_smooth_line_covers_its_area(void)
{
	struct tally tally = { 0 };

	for (int round = 0; round < 30; round++) {
		struct scanout_path_options pen = random_pen(round % 3);

		judge_stroke(&(struct sketch){ SEGMENT_LINE, 1, 1, .open = true }, &pen, &tally);
	}
	check_tally("one line", tally, 0.6, 8);
}

/* Two strips that were simply added would be too dark on the inside of each corner. */
static void a_smooth_corner_covers_its_area(void)
{
	static const struct contour box = {
		{ { 5, 5 }, { 25, 5 }, { 25, 25 }, { 5, 25 }, { 5, 5 } }, 5, true
	};
	struct scanout_path *path = scanout_path_create("M5 5 H25 V25 H5 Z", NULL);
	struct tally tally = { 0 };

	for (int round = 0; round < 9; round++) {
		struct scanout_path_options pen = random_pen(round);
		struct tracer tracer = { reference_begin(), &pen };
		struct scanout_canvas *canvas = draw_white(path, &pen, true);

		add_contour(&tracer, &box);
		reference_judge_union(tracer.reference, canvas, &tally);
		scanout_canvas_destroy(canvas);
	}
	check_tally("corners", tally, 3.5, 13);
	scanout_path_destroy(path);
}

/* Parts of a stroke that overlap in a pixel of its edge are added up, which sets the worst. */
static void smooth_strokes_cover_their_area(void)
{
	struct tally lines = { 0 }, curves = { 0 }, cusps = { 0 };

	for (int round = 0; round < 36; round++) {
		struct scanout_path_options pen = random_pen(round);

		judge_stroke(&(struct sketch){ SEGMENT_LINE, 1, 3, .open = true }, &pen, &lines);
		pen.cap = SCANOUT_CAP_ROUND;
		pen.join = SCANOUT_JOIN_ROUND;
		pen.width *= 1 + round % 3;
		judge_stroke(&(struct sketch){ SEGMENT_ANY, 1, 2, .open = true }, &pen, &curves);
		judge_stroke(&(struct sketch){ SEGMENT_CUBIC, 1, 1, true, .open = true }, &pen,
			     &cusps);
	}
	check_tally("lines", lines, 4, 192);
	check_tally("curves", curves, 4, 192);
	check_tally("cusps", cusps, 10, 192);
}

/* The pen reaches past the middle of a half circle, and so sweeps a smaller one on the far side. */
static void a_pen_wider_than_the_bend_leaves_no_gaps(void)
{
	struct tally tally = { 0 };

	for (int round = 0; round < 8; round++) {
		struct scanout_point middle = { 16.3, 15.6 };
		double radius = random_real(0.5, 4), degrees = random_real(0, 360);
		struct scanout_point up = { sin(degrees * M_PI / 180), -cos(degrees * M_PI / 180) };
		struct scanout_path_options pen = { .width = 22, .hard_edges = round & 2 };
		struct scanout_path *path = scanout_path_create(NULL, NULL);
		struct reference *reference = reference_begin();
		struct scanout_canvas *canvas;

		scanout_path_arc(path, middle.x, middle.y, radius, degrees + (round & 1 ? 90 : -90),
				 degrees - (round & 1 ? 90 : -90));
		canvas = draw_white(path, &pen, true);
		pen.cap = SCANOUT_CAP_ROUND;
		for (int sign = -1; sign <= 1; sign += 2) {
			pen.width = 22 + 2 * sign * radius;
			add_cap(&(struct tracer){ reference, &pen }, middle, up, sign);
		}
		if (pen.hard_edges)
			reference_holds_centres(reference, canvas, false);
		else
			reference_judge_union(reference, canvas, &tally);
		scanout_canvas_destroy(canvas);
		scanout_path_destroy(path);
	}
	check_tally("tight bends", tally, 20, 192);
}

static void check_row(const char *data, struct scanout_path_options pen, const char *expected)
{
	struct scanout_path *path = scanout_path_create(data, NULL);
	struct scanout_canvas *canvas = draw_white(path, &pen, true);
	char row[SIDE + 1] = "";

	for (int x = 0; expected[x]; x++) {
		double level = real_at(canvas, x, 4).of[0];

		row[x] = (char)(level == 255 ? '#' : level > 0 ? '+' : '.');
	}
	CHECK(!strcmp(row, expected), "%s gives %s and not %s", data, row, expected);
	scanout_canvas_destroy(canvas);
	scanout_path_destroy(path);
}

#define DASHES(...)                          \
	.dashes = (double[]){ __VA_ARGS__ }, \
	.dash_count = sizeof((double[]){ __VA_ARGS__ }) / sizeof(double)
#define PEN(...)                      \
	(struct scanout_path_options) \
	{                             \
		__VA_ARGS__           \
	}

static void dashes_and_dots_fall_on_whole_pixels(void)
{
	check_row("M1 4.5 H13", PEN(DASHES(0, 0)), ".############.");
	check_row("M1 4.5 H13", PEN(DASHES(3)), ".###...###....");
	check_row("M1 4.5 H13", PEN(DASHES(3, 1, 2)), ".###.##...#...");
	check_row("M1 4.5 H13", PEN(DASHES(3, 1), .dash_offset = -1), "..###.###.###.");
	check_row("M1 4.5 H13", PEN(DASHES(3, 1), .dash_offset = 4e9 + 3), "..###.###.###.");
	check_row("M1 4.5 h5 m1 0 h6", PEN(DASHES(2, 2)), ".##..#.##..##.");
	check_row("M1 4.5 H13", PEN(DASHES(2, 0)), ".############.");
	check_row("M1 4.5 H13", PEN(DASHES(0, 3)), "..............");
	check_row("M1.5 4.5 H12", PEN(DASHES(0, 3), .cap = SCANOUT_CAP_SQUARE), ".#..#..#..#...");
	check_row("M1.5 4.5 h9", PEN(DASHES(0, 3), .cap = SCANOUT_CAP_SQUARE), ".#..#..#......");
	check_row("M1.5 4.5 z m2 0 h0 m2 0", PEN(.cap = SCANOUT_CAP_SQUARE), ".#.#...");
	check_row("M1.5 4.5 z m2 0 h0 m2 0", PEN(.cap = SCANOUT_CAP_ROUND), ".+.+...");
	check_row("M1.5 4.5 z m2 0 h0 m2 0", PEN(.cap = SCANOUT_CAP_BUTT), ".......");
	check_row("M-1e11 4.5 H5", PEN(.width = 1), "#####..");
	check_row("M3 -1e11 V1e11", PEN(.width = 2), "..##...");
}

const CU_TestInfo tests[] = {
	TEST(lines_have_their_caps_joins_and_dashes),
	TEST(a_round_pen_covers_all_that_is_near_a_curve),
	TEST(one_smooth_line_covers_its_area),
	TEST(a_smooth_corner_covers_its_area),
	TEST(smooth_strokes_cover_their_area),
	TEST(a_pen_wider_than_the_bend_leaves_no_gaps),
	TEST(dashes_and_dots_fall_on_whole_pixels),
	CU_TEST_INFO_NULL,
};
