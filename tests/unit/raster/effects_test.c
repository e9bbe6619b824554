// SPDX-License-Identifier: MIT
/* Tests of rotation by any angle, blurs, tints and rounded corners. */
#include <math.h>

#include <scanout/effects.h>

#include "tests/unit/raster/sample.h"

struct turn {
	const struct scanout_canvas *image;
	double x, y, degrees, opacity;
};

static void draw_turned(struct scanout_canvas *canvas, const void *what)
{
	const struct turn *turn = what;

	scanout_blit_turned(canvas, turn->image, turn->x, turn->y, turn->degrees, turn->opacity);
}

/* The sum's colours are weighted by alpha, and its own alpha is from 0 to 1. */
static void add_weighted(struct real_color *sum, struct real_color color, double weight)
{
	for (int c = 0; c < 3; c++)
		sum->of[c] += color.of[c] * color.of[3] / 255 * weight;
	sum->of[3] += color.of[3] / 255 * weight;
}

static struct real_color laid_over(struct real_color under, struct real_color sum, double opacity)
{
	for (int c = 0; c < 3 && sum.of[3] > 0; c++)
		sum.of[c] /= sum.of[3];
	return real_over(under, sum, sum.of[3] * opacity);
}

static struct real_color turned_at(const struct turn *turn, int column, int row)
{
	struct scanout_rect size = turn->image->bounds;
	double angle = turn->degrees * M_PI / 180, dx = column + 0.5 - turn->x;
	double dy = row + 0.5 - turn->y;
	double u = dx * cos(angle) + dy * sin(angle) + size.width / 2.0 - 0.5;
	double v = dy * cos(angle) - dx * sin(angle) + size.height / 2.0 - 0.5;
	struct real_color sum = { 0 };

	for (int y = MAX((int)floor(v), 0); y < MIN(floor(v) + 2, size.height); y++)
		for (int x = MAX((int)floor(u), 0); x < MIN(floor(u) + 2, size.width); x++)
			add_weighted(&sum, real_at(turn->image, x, y),
				     (1 - fabs(u - x)) * (1 - fabs(v - y)));
	return sum;
}

static void any_angle_follows_the_formula(void)
{
	for (int round = 0; round < 150; round++) {
		struct sample image =
			sample_create(random_int(1, 90), random_int(1, 30), random_format());
		struct sample before = sample_create(100, 40, round % 4 ? XRGB : RGB565), after;
		struct turn turn = { &image.canvas, random_int(-200, 1200) / 10.0,
				     random_int(-100, 500) / 10.0,
				     round % 5 ? random_int(-7200, 7200) / 10.0 : 9.0 * round,
				     round % 3 ? 1 : random_int(0, 100) / 100.0 };
		bool right = true;

		after = draw_every_way(&before, draw_turned, &turn);
		for (int i = 0; right && i < 100 * 40; i++)
			right = check_pixel(&after.canvas, i % 100, i / 100,
					    laid_over(real_at(&before.canvas, i % 100, i / 100),
						      turned_at(&turn, i % 100, i / 100),
						      turn.opacity),
					    2);
		sample_destroy(&image);
		sample_destroy(&before);
		sample_destroy(&after);
	}
}

/* The edge of a half-plane, blurred, is the normal distribution. */
static void a_blur_is_gaussian_at_every_radius(void)
{
	static const double radii[] = { 1.5, 3, 5.9, 6, 17, 40 };

	for (size_t i = 0; i < 2 * ARRAY_SIZE(radii); i++) {
		bool is_clear = i % 2, right = true;
		struct scanout_canvas *canvas =
			scanout_canvas_create(400, 400, is_clear ? ARGB : XRGB, NULL);
		double radius = radii[i / 2];

		scanout_fill_rect(canvas, (struct scanout_rect){ 203, 197, 400, 400 },
				  scanout_rgb(255, 0, 0));
		REQUIRE(scanout_canvas_blur(canvas, radius, NULL));
		for (int at = 0; right && at < 400 * 400; at += 7) {
			int x = at % 400, y = at / 400;
			struct scanout_color got = scanout_canvas_get_pixel(canvas, x, y);
			double expected = 255 * erfc((202.5 - x) / radius / M_SQRT2) *
					  erfc((196.5 - y) / radius / M_SQRT2) / 4;

			right = CHECK(fabs((is_clear ? got.a : got.r) - expected) <= 4 &&
					      (!is_clear || got.a < 8 || got.r >= 254),
				      "radius %g at %d,%d: %d, alpha %d, not %g", radius, x, y,
				      got.r, got.a, expected);
		}
		scanout_canvas_destroy(canvas);
	}
}

static void a_tint_keeps_the_alpha_and_corners_cut_it(void)
{
	struct sample before = sample_create(60, 40, ARGB), after = sample_clone(&before);
	bool right = true;

	scanout_canvas_tint(&after.canvas, scanout_rgb(1, 2, 3));
	scanout_canvas_round_corners(&after.canvas, after.canvas.bounds, 15);
	for (int i = 0; right && i < 60 * 40; i++) {
		int x = i % 60, y = i / 60;
		double out = hypot(fmax(fabs(x - 29.5) - 15, 0), fmax(fabs(y - 19.5) - 5, 0)) - 15;
		struct real_color got = real_at(&after.canvas, x, y);
		double alpha = real_at(&before.canvas, x, y).of[3];

		right = CHECK(got.of[0] == 1 && got.of[1] == 2 && got.of[2] == 3 &&
				      fabs(got.of[3] - alpha * CLAMP(0.5 - out, 0, 1)) <=
					      (fabs(out) < 0.71 ? 12 : 0),
			      "%d,%d has alpha %g of %g", x, y, got.of[3], alpha);
	}
	sample_destroy(&before);
	sample_destroy(&after);
}

const CU_TestInfo tests[] = {
	TEST(any_angle_follows_the_formula),
	TEST(a_blur_is_gaussian_at_every_radius),
	TEST(a_tint_keeps_the_alpha_and_corners_cut_it),
	CU_TEST_INFO_NULL,
};
