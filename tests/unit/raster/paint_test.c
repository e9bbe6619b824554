// SPDX-License-Identifier: MIT
/* Paints are compared with the formulas of CSS. */
#include <math.h>

#include <scanout/path.h>

#include "tests/unit/raster/sample.h"

#define WIDTH	   300
#define HEIGHT	   12
#define EVERYWHERE "M-9 -9 H2000 V2000 H-9"

struct painting {
	const char *data;
	struct scanout_paint paint;
	struct scanout_stop stops[SCANOUT_MAX_STOPS];
};

static bool try_painting(struct scanout_canvas *canvas, const struct painting *painting,
			 struct scanout_error *error)
{
	struct scanout_path *path = scanout_path_create(painting->data, NULL);
	struct scanout_paint paint = painting->paint;
	bool drawn;

	paint.stops = painting->stops;
	drawn = scanout_fill_path(canvas, path, &paint, NULL, error);
	scanout_path_destroy(path);
	return drawn;
}

static void draw_painting(struct scanout_canvas *canvas, const void *painting)
{
	try_painting(canvas, painting, NULL);
}

/* Stops may be equal, out of order, or outside 0 to 1. */
static struct painting random_painting(int round)
{
	struct painting painting = { .data = EVERYWHERE };
	struct scanout_paint *paint = &painting.paint;
	double offset = random_real(-0.5, 0.4);

	paint->gradient = (enum scanout_gradient)(SCANOUT_GRADIENT_LINEAR + round % 3);
	paint->stop_count = round % 20 ? (size_t)random_int(1, 6) : SCANOUT_MAX_STOPS;
	paint->origin.x = random_real(-20, WIDTH);
	paint->origin.y = random_real(-20, 30);
	paint->reach.x = round % 12 ? random_real(5, 200) : 0;
	paint->reach.y = random_real(5, 60);
	if (paint->gradient == SCANOUT_GRADIENT_LINEAR && random_int(0, 1))
		paint->reach = (struct scanout_point){ -paint->reach.x, -paint->reach.y };
	paint->degrees = random_real(-400, 400);
	paint->transparency = random_int(0, 2) ? 0 : random_real(0, 1);
	for (size_t i = 0; i < paint->stop_count; i++) {
		painting.stops[i] = (struct scanout_stop){ offset, random_color() };
		if (!random_int(0, 5))
			painting.stops[i].color.a = 0;
		if (random_int(0, 3))
			offset += random_real(-0.5, 3) / (double)paint->stop_count;
	}
	return painting;
}

static double offset_at(const struct scanout_paint *paint, double x, double y)
{
	struct scanout_point reach = paint->reach;
	double turns;

	x -= paint->origin.x;
	y -= paint->origin.y;
	if (paint->gradient == SCANOUT_GRADIENT_LINEAR)
		return (x * reach.x + y * reach.y) / (reach.x * reach.x + reach.y * reach.y);
	if (paint->gradient == SCANOUT_GRADIENT_RADIAL)
		return hypot(x / reach.x, y / reach.y);
	turns = atan2(x, -y) / (2 * M_PI) - paint->degrees / 360;
	return turns - floor(turns);
}

static struct real_color color_at(const struct painting *painting, double offset)
{
	const struct scanout_stop *stop = painting->stops,
				  *last = stop + painting->paint.stop_count - 1;
	double start = stop->offset, share;
	struct real_color a, b, mixed;

	for (; stop < last && MAX(start, stop[1].offset) <= offset; stop++)
		start = MAX(start, stop[1].offset);
	a = real_from(stop->color);
	if (stop == last || offset < start)
		return a;
	b = real_from(stop[1].color);
	share = (offset - start) / (stop[1].offset - start);
	mixed.of[3] = a.of[3] * (1 - share) + b.of[3] * share;
	for (int c = 0; c < 3; c++)
		mixed.of[c] = (a.of[c] * a.of[3] * (1 - share) + b.of[c] * b.of[3] * share) /
			      MAX(mixed.of[3], 1e-9);
	return mixed;
}

/* Colours count as much as they show. */
static double shown(struct real_color color, int channel)
{
	return channel < 3 ? color.of[channel] * color.of[3] / 255 : color.of[3];
}

/* The offset may be out by a hair, and the colour and its alpha by a step of dither each. */
static bool check_shade(const struct painting *painting, const struct sample *before,
			const struct sample *after, int x, int y, double coverage)
{
	double offset = offset_at(&painting->paint, x + 0.5, y + 0.5);
	double opacity = coverage * (1 - painting->paint.transparency) / 255;
	double slack = after->canvas.format == RGB565 ? 10 : 2.5;
	struct real_color got = real_at(&after->canvas, x, y), want[3];

	for (int i = 0; i < 3; i++) {
		struct real_color color = color_at(painting, offset + (i - 1) * 5e-5);

		want[i] = real_over(real_at(&before->canvas, x, y), color, color.of[3] * opacity);
	}
	for (int c = 0; c < 4; c++) {
		double low = MIN(MIN(shown(want[0], c), shown(want[1], c)), shown(want[2], c));
		double high = MAX(MAX(shown(want[0], c), shown(want[1], c)), shown(want[2], c));

		if (!CHECK(shown(got, c) >= low - slack && shown(got, c) <= high + slack,
			   "gradient %d, format %d, offset %g, channel %d: %g is not %g",
			   painting->paint.gradient, after->canvas.format, offset, c, shown(got, c),
			   shown(want[1], c)))
			return false;
	}
	return true;
}

/* The first column and the first row are partly covered. */
static void gradients_follow_css(void)
{
	for (int round = 0; round < 120; round++) {
		struct painting painting = random_painting(round);
		struct sample before = sample_create(WIDTH, HEIGHT, random_format()), after;
		bool good = true;

		painting.data = "M0.25 0.5 H400 V400 H0.25";
		after = draw_every_way(&before, draw_painting, &painting);
		for (int y = 0; y < HEIGHT; y++)
			for (int x = 0; good && x < WIDTH; x += y < 2 ? 1 : 3)
				good = check_shade(&painting, &before, &after, x, y,
						   (x ? 1 : 0.75) * (y ? 1 : 0.5));
		sample_destroy(&after);
		sample_destroy(&before);
	}
}

/* Without dither some blocks would be nearly 0.5 off, and 4 on RGB565. */
static void a_slow_gradient_has_no_bands(void)
{
	for (int round = 0; round < 9; round++) {
		enum scanout_format format = (enum scanout_format)(XRGB + round / 3);
		struct painting painting = {
			EVERYWHERE,
			{ .gradient = (enum scanout_gradient)(SCANOUT_GRADIENT_LINEAR + round % 3),
			  .stop_count = 2,
			  .origin = { -40, -100 },
			  .reach = { 700, 500 } },
			{ { 0, { 16, 20, 24, 255 } }, { 1, { 25, 20, 0, 255 } } }
		};
		struct scanout_canvas *canvas = scanout_canvas_create(640, 16, format, NULL);
		double worst = 0;

		draw_painting(canvas, &painting);
		for (int left = 0; left < 640; left += 32) {
			double off = 0;

			for (int y = 0; y < 16; y++)
				for (int x = left; x < left + 32; x++)
					off += real_at(canvas, x, y).of[0] -
					       color_at(&painting, offset_at(&painting.paint,
									     x + 0.5, y + 0.5))
						       .of[0];
			worst = MAX(worst, fabs(off) / 512);
		}
		CHECK(worst < (format == RGB565 ? 1 : 0.08), "round %d is off by %.2f", round,
		      worst);
		scanout_canvas_destroy(canvas);
	}
}

static void check_all_one_color(const struct painting *painting, struct real_color color)
{
	struct scanout_canvas *canvas = scanout_canvas_create(40, 4, ARGB, NULL);

	draw_painting(canvas, painting);
	for (int i = 0; i < 160 && check_pixel(canvas, i % 40, i / 40, color, 0);)
		i++;
	scanout_canvas_destroy(canvas);
}

static void plain_paints_are_exact(void)
{
	struct painting painting = {
		EVERYWHERE,
		{ .color = { 1, 2, 3, 200 }, .transparency = 0.25, .stop_count = 2 },
		{ { 0, { 9, 8, 7, 255 } }, { 1, { 200, 100, 50, 255 } } }
	};

	check_all_one_color(&painting, (struct real_color){ { 1, 2, 3, 150 } });
	painting.paint.transparency = 0;
	painting.paint.gradient = SCANOUT_GRADIENT_LINEAR;
	check_all_one_color(&painting, real_from(painting.stops[1].color));
	painting.paint.reach.x = 0.1;
	check_all_one_color(&painting, real_from(painting.stops[1].color));
	painting.paint.reach.x = -0.1;
	check_all_one_color(&painting, real_from(painting.stops[0].color));
	painting.paint.gradient = SCANOUT_GRADIENT_RADIAL;
	check_all_one_color(&painting, real_from(painting.stops[1].color));
	painting.paint.transparency = 1;
	check_all_one_color(&painting, (struct real_color){ { 0 } });
}

static void a_bad_paint_is_refused(void)
{
	static const struct scanout_paint bad[] = {
		{ .gradient = SCANOUT_GRADIENT_LINEAR },
		{ .gradient = SCANOUT_GRADIENT_LINEAR, .stop_count = SCANOUT_MAX_STOPS + 1 },
		{ .gradient = SCANOUT_GRADIENT_CONIC + 1, .stop_count = 1 },
		{ .gradient = SCANOUT_GRADIENT_LINEAR, .stop_count = 1, .origin.y = NAN },
		{ .gradient = SCANOUT_GRADIENT_RADIAL, .stop_count = 1, .reach.x = INFINITY },
		{ .gradient = SCANOUT_GRADIENT_CONIC, .stop_count = 1, .degrees = NAN },
		{ .gradient = SCANOUT_GRADIENT_CONIC, .stop_count = 2 },
	};
	struct scanout_canvas *canvas = scanout_canvas_create(1, 1, ARGB, NULL);

	for (size_t i = 0; i < ARRAY_SIZE(bad); i++) {
		struct painting painting = { EVERYWHERE,
					     bad[i],
					     { { 0, { 9, 9, 9, 255 } }, { .offset = NAN } } };
		struct scanout_error error = { 0 };

		CHECK(!try_painting(canvas, &painting, &error) &&
			      error.code == (i == 1 ? SCANOUT_ERROR_LIMIT : SCANOUT_ERROR_INVALID),
		      "paint %zu: %s", i, error.message);
		check_pixel(canvas, 0, 0, (struct real_color){ { 0 } }, 0);
	}
	scanout_canvas_destroy(canvas);
}

static void clips_bands_and_cpus_change_nothing(void)
{
	for (int round = 0; round < 24; round++) {
		struct painting painting = random_painting(round);

		painting.data = "M3 2 Q500 -9 1090 7 T200 19 L700 1";
		painting.paint.reach.x *= 5;
		check_every_way(1100, 20, draw_painting, &painting);
	}
}

static void any_numbers_are_safe(void)
{
	for (int round = 0; round < 600; round++) {
		struct painting p = random_painting(round);
		double *reals[] = { &p.paint.origin.x,	&p.paint.origin.y,  &p.paint.reach.x,
				    &p.paint.reach.y,	&p.paint.degrees,   &p.paint.transparency,
				    &p.stops[0].offset, &p.stops[1].offset, &p.stops[2].offset };

		/* A pixel's centre is on the origin. */
		if (round % 2)
			p.paint.origin = (struct scanout_point){ 4.5, 1.5 };
		for (int changes = random_int(0, 4); changes; changes--) {
			double *real = reals[random_bits() % ARRAY_SIZE(reals)];

			*real = random_wild();
		}
		check_every_way(21, 3, draw_painting, &p);
	}
}

const CU_TestInfo tests[] = {
	TEST(gradients_follow_css),
	TEST(a_slow_gradient_has_no_bands),
	TEST(plain_paints_are_exact),
	TEST(a_bad_paint_is_refused),
	TEST(clips_bands_and_cpus_change_nothing),
	TEST(any_numbers_are_safe),
	CU_TEST_INFO_NULL,
};
