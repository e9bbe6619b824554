// SPDX-License-Identifier: MIT
/* Random canvases and values, and pixel checks in real arithmetic. */
#include "tests/unit/raster/sample.h"

#include <float.h>
#include <math.h>
#include <string.h>

#include "raster/kernels/kernels.h"

static void make_alpha_runs(struct scanout_canvas *canvas)
{
	int left = 0, kind = 0;

	for (int y = 0; y < canvas->bounds.height; y++) {
		for (int x = 0; x < canvas->bounds.width; x++, left--) {
			uint32_t *pixel = canvas_at(canvas, x, y);

			if (!left) {
				left = random_int(1, random_int(0, 3) ? 12 : 150);
				kind = random_int(0, 3);
			}
			if (kind < 2)
				*pixel = kind ? *pixel | 0xff000000 : *pixel & 0x00ffffff;
		}
	}
}

struct sample sample_create(int width, int height, enum scanout_format format)
{
	int row = width * format_bytes(format);
	int stride = row + random_int(0, 1) * random_int(1, 9) * format_bytes(format);
	struct sample sample = { .memory = guarded_create((size_t)stride * (size_t)(height - 1) +
							  (size_t)row) };
	bool upwards = !random_int(0, 3);

	sample.canvas = canvas_over(
		(uint8_t *)sample.memory.bytes + upwards * stride * (height - 1),
		(struct scanout_rect){ 0, 0, width, height }, upwards ? -stride : stride, format);
	if (format != RGB565)
		make_alpha_runs(&sample.canvas);
	return sample;
}

struct sample sample_clone(const struct sample *sample)
{
	struct sample clone = { sample->canvas, guarded_create(sample->memory.size) };

	memcpy(clone.memory.bytes, sample->memory.bytes, clone.memory.size);
	clone.canvas.pixels = (uint8_t *)clone.memory.bytes +
			      (sample->canvas.pixels - (uint8_t *)sample->memory.bytes);
	return clone;
}

void sample_destroy(struct sample *sample)
{
	guarded_destroy(&sample->memory);
}

double random_real(double low, double high)
{
	return low + (high - low) * random_bits() / 0x1p32;
}

double random_wild(void)
{
	static const double wild[] = { NAN, INFINITY, DBL_MAX, 1e160,  1e30,   0x1p40,
				       3e9, 7e4,      1e-9,    1e-160, 5e-324, 0 };
	double size = wild[random_bits() % ARRAY_SIZE(wild)];

	return random_int(0, 1) ? size : -size;
}

enum scanout_format random_format(void)
{
	return (enum scanout_format)random_int(XRGB, RGB565);
}

struct scanout_color random_color(void)
{
	return scanout_color_from_argb(random_bits() | (random_int(0, 1) ? 0xff000000 : 0));
}

struct scanout_rect random_part(struct scanout_rect bounds)
{
	int x = random_int(0, bounds.width - 1), y = random_int(0, bounds.height - 1);
	int width = random_int(1, bounds.width - x), height = random_int(1, bounds.height - y);

	return (struct scanout_rect){ bounds.x + x, bounds.y + y, width, height };
}

struct scanout_canvas band_of(const struct scanout_canvas *canvas, struct scanout_rect part)
{
	return canvas_over(canvas_at(canvas, part.x, part.y), part, canvas->stride, canvas->format);
}

struct real_color real_from(struct scanout_color color)
{
	return (struct real_color){ { color.r, color.g, color.b, color.a } };
}

struct real_color real_at(const struct scanout_canvas *canvas, int x, int y)
{
	const void *at = canvas_at(canvas, x, y);
	uint32_t bits = canvas->format == RGB565 ? *(const uint16_t *)at : *(const uint32_t *)at;

	if (canvas->format == RGB565)
		return (struct real_color){ { floor((bits >> 11) * 8.25),
					      floor((bits >> 5 & 63) * 4.0625),
					      floor((bits & 31) * 8.25), 255 } };
	return (struct real_color){ { bits >> 16 & 255, bits >> 8 & 255, bits & 255,
				      canvas->format == ARGB ? bits >> 24 : 255 } };
}

struct real_color real_over(struct real_color under, struct real_color over, double alpha)
{
	double shows = under.of[3] / 255 * (1 - alpha), total = alpha + shows;

	for (int c = 0; c < 3 && alpha > 0; c++)
		under.of[c] = (over.of[c] * alpha + under.of[c] * shows) / total;
	under.of[3] = 255 * total;
	return under;
}

bool check_pixel(const struct scanout_canvas *canvas, int x, int y, struct real_color expected,
		 double tolerance)
{
	static const double step_565[4] = { 8, 4, 8, 0 };
	struct real_color got = real_at(canvas, x, y);

	for (int c = 0; c < 4; c++) {
		double slack = canvas->format == RGB565 && tolerance > 0 ? step_565[c] : 0;

		if (!CHECK(fabs(got.of[c] - expected.of[c]) <= tolerance + slack + 1e-9,
			   "format %d, pixel (%d, %d), channel %d: %g is not within %g of %g",
			   canvas->format, x, y, c, got.of[c], tolerance, expected.of[c]))
			return false;
	}
	return true;
}

bool check_painted(const struct scanout_canvas *after, const struct scanout_canvas *before, int x,
		   int y, struct scanout_color color, bool lit)
{
	bool exact = !lit || (color.a == 255 && after->format != RGB565);

	return check_pixel(
		after, x, y,
		real_over(real_at(before, x, y), real_from(color), lit ? color.a / 255.0 : 0),
		exact ? 0 : 0.51);
}

/* Draws on `part` alone, which must come out as in `whole` with every other byte unchanged. */
static void check_part(const struct sample *before, const struct sample *whole,
		       struct scanout_rect part, bool as_band, drawing *draw, const void *what)
{
	struct sample got = sample_clone(before), expected = sample_clone(before);
	struct scanout_canvas canvas = as_band ? band_of(&got.canvas, part) : got.canvas;
	bool same;

	scanout_canvas_set_clip(&canvas, &part);
	draw(&canvas, what);
	for (int y = part.y; y < part.y + part.height; y++)
		memcpy(canvas_at(&expected.canvas, part.x, y), canvas_at(&whole->canvas, part.x, y),
		       (size_t)part.width * (size_t)format_bytes(canvas.format));
	same = CHECK(!memcmp(got.memory.bytes, expected.memory.bytes, got.memory.size),
		     "%s differs from portable in the %s %dx%d at (%d, %d), format %d",
		     scanout_cpu_path(), as_band ? "band" : "clip", part.width, part.height, part.x,
		     part.y, canvas.format);
	sample_destroy(&got);
	sample_destroy(&expected);
	REQUIRE(same);
}

struct sample draw_every_way(const struct sample *before, drawing *draw, const void *what)
{
	struct sample whole = sample_clone(before);
	struct scanout_rect bounds = whole.canvas.bounds;

	kernels_use(&portable_kernels);
	draw(&whole.canvas, what);
	for (int i = 0; kernels_available(i); i++) {
		kernels_use(kernels_available(i));
		if (i)
			check_part(before, &whole, bounds, false, draw, what);
		check_part(before, &whole, random_part(bounds), random_int(0, 1), draw, what);
	}
	return whole;
}

void check_every_way(int width, int height, drawing *draw, const void *what)
{
	struct sample before = sample_create(width, height, random_format());
	struct sample after = draw_every_way(&before, draw, what);

	sample_destroy(&after);
	sample_destroy(&before);
}
