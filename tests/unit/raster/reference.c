// SPDX-License-Identifier: MIT
/* A sampling rasteriser, as the reference for coverage. */
#include "tests/unit/raster/reference.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define POINTS (SIDE * FINE)

struct pixel {
	int inside, lowest, highest;
	int inside_at_centre; /* of 9 */
};

struct reference *reference_begin(void)
{
	static struct reference reference;

	return memset(&reference, 0, sizeof(reference));
}

static int first_point_from(double coordinate)
{
	return (int)CLAMP(ceil(coordinate * FINE - 0.5), 0, POINTS);
}

void reference_edge(struct reference *reference, struct scanout_point from, struct scanout_point to)
{
	int end = first_point_from(MAX(from.y, to.y));

	for (int row = first_point_from(MIN(from.y, to.y)); row < end; row++) {
		double share = ((row + 0.5) / FINE - from.y) / (to.y - from.y);
		int column = first_point_from(from.x + (to.x - from.x) * share);

		if (column < POINTS && from.y < to.y)
			reference->steps[row][column]++;
		else if (column < POINTS)
			reference->steps[row][column]--;
	}
}

void reference_convex(struct reference *reference, const struct scanout_point *points, int count)
{
	double area = 0;

	for (int i = 0, last = count - 1; i < count; last = i++)
		area += (points[last].x - points[i].x) * (points[last].y + points[i].y);
	for (int i = 0, last = count - 1; i < count; last = i++)
		reference_edge(reference, points[area > 0 ? last : i], points[area > 0 ? i : last]);
}

static bool is_central(int point)
{
	return abs(point - FINE / 2) <= 1;
}

/* Gives the winding at the right of the pixel. */
static int sample_row(struct pixel *pixel, const int16_t *steps, int row, int winding, int mask)
{
	static const int16_t none[FINE];
	int run = is_central(row) || memcmp(steps, none, sizeof(none)) != 0 ? 1 : FINE;

	for (int i = 0; i < FINE; i += run) {
		winding += steps[i];
		pixel->inside += winding & mask ? run : 0;
		pixel->inside_at_centre += winding & mask && is_central(row) && is_central(i);
		pixel->lowest = MIN(pixel->lowest, winding);
		pixel->highest = MAX(pixel->highest, winding);
	}
	return winding;
}

static const struct pixel *sample_pixels(const struct reference *reference, bool even_odd)
{
	static struct pixel pixels[SIDE * SIDE];

	for (int i = 0; i < SIDE * SIDE; i++)
		pixels[i] = (struct pixel){ .lowest = INT16_MAX, .highest = INT16_MIN };
	for (int row = 0; row < POINTS; row++)
		for (int x = 0, winding = 0; x < SIDE; x++)
			winding = sample_row(&pixels[row / FINE * SIDE + x],
					     &reference->steps[row][x * FINE], row % FINE, winding,
					     even_odd ? 1 : -1);
	return pixels;
}

static void count_pixel(struct tally *tally, const struct pixel *pixel, double got)
{
	double off = fabs(got - 255.0 * pixel->inside / (FINE * FINE));

	tally->sum += off;
	tally->worst = MAX(tally->worst, off);
	tally->count += off > 0 || pixel->inside % (FINE * FINE);
}

void reference_judge(const struct reference *reference, const struct scanout_canvas *canvas,
		     bool even_odd, struct verdict *verdict)
{
	const struct pixel *pixel = sample_pixels(reference, even_odd);

	for (int i = 0; i < SIDE * SIDE; i++, pixel++)
		count_pixel(pixel->highest - pixel->lowest > 1 ? &verdict->tangled
							       : &verdict->plain,
			    pixel, real_at(canvas, i % SIDE, i / SIDE).of[0]);
}

void reference_judge_union(const struct reference *reference, const struct scanout_canvas *canvas,
			   struct tally *tally)
{
	const struct pixel *pixel = sample_pixels(reference, false);

	for (int i = 0; i < SIDE * SIDE; i++, pixel++)
		count_pixel(tally, pixel, real_at(canvas, i % SIDE, i / SIDE).of[0]);
}

bool reference_holds_centres(const struct reference *reference, const struct scanout_canvas *canvas,
			     bool even_odd)
{
	const struct pixel *pixel = sample_pixels(reference, even_odd);

	for (int i = 0; i < SIDE * SIDE; i++, pixel++) {
		double got = real_at(canvas, i % SIDE, i / SIDE).of[0];

		if (!CHECK((got == 255 && pixel->inside_at_centre) ||
				   (got == 0 && pixel->inside_at_centre < 9),
			   "pixel (%d, %d) is %g", i % SIDE, i / SIDE, got))
			return false;
	}
	return true;
}

void check_tally(const char *name, struct tally tally, double mean, double worst)
{
	CHECK(tally.count && tally.sum / tally.count <= mean && tally.worst <= worst,
	      "%s: %d pixels are off by %.2f on average, and %.0f at worst", name, tally.count,
	      tally.sum / MAX(tally.count, 1), tally.worst);
}

struct scanout_canvas *draw_white(const struct scanout_path *path,
				  const struct scanout_path_options *options, bool stroked)
{
	struct scanout_canvas *canvas = scanout_canvas_create(SIDE, SIDE, XRGB, NULL);
	struct scanout_paint white = { .color = { 255, 255, 255, 255 } };

	REQUIRE(canvas && path);
	REQUIRE((stroked ? scanout_stroke_path : scanout_fill_path)(canvas, path, &white, options,
								    NULL));
	return canvas;
}

bool same_pixels(const struct scanout_canvas *a, const struct scanout_canvas *b)
{
	size_t row = (size_t)a->bounds.width * (size_t)format_bytes(a->format);

	for (int y = 0; y < a->bounds.height; y++)
		if (memcmp(canvas_at(a, 0, y), canvas_at(b, 0, y), row) != 0)
			return false;
	return true;
}
