// SPDX-License-Identifier: MIT
/* Tests of canvases: fills, single pixels and noise. */
#include <math.h>
#include <string.h>

#include "tests/unit/raster/sample.h"

struct job {
	struct scanout_rect rect;
	struct scanout_color color;
};

static void fill(struct scanout_canvas *canvas, const void *what)
{
	const struct job *job = what;

	scanout_fill_rect(canvas, job->rect, job->color);
}

static int random_extent(int low, int high)
{
	static const int extremes[] = { INT_MIN, -INT_MAX + 9, INT_MAX };

	return random_int(0, 7) ? random_int(low, high) : extremes[random_int(0, 2)];
}

static void fills_follow_the_formula(void)
{
	for (int i = 0; i < 600; i++) {
		int width = random_int(1, i % 20 ? 70 : 2500), height = random_int(1, 6);
		struct sample before = sample_create(width, height, random_format()), after;
		struct job job = { .color = random_color() };
		bool good = true;

		job.rect.x = random_extent(-9, 9);
		job.rect.y = random_extent(-2, 2);
		job.rect.width = random_extent(-1, width + 9);
		job.rect.height = random_extent(-1, 8);
		after = draw_every_way(&before, fill, &job);
		for (int at = 0; good && at < width * height; at++) {
			int x = at % width, y = at / width;
			bool inside = x >= job.rect.x && x < rect_right(job.rect) &&
				      y >= job.rect.y && y < rect_bottom(job.rect);

			good = check_painted(&after.canvas, &before.canvas, x, y, job.color,
					     inside);
		}
		sample_destroy(&before);
		sample_destroy(&after);
	}
}

static void store(struct scanout_canvas *canvas, const void *what)
{
	(void)what;
	scanout_canvas_clear(canvas, scanout_rgba(255, 0, 132, 7));
	scanout_canvas_set_pixel(canvas, 2, 1, scanout_rgba(8, 255, 0, 0));
	scanout_canvas_set_pixel(canvas, INT_MAX, INT_MIN, scanout_rgb(1, 1, 1));
	scanout_canvas_set_pixel(canvas, 5, 2, scanout_rgb(1, 1, 1));
}

static uint32_t argb_at(const struct scanout_canvas *canvas, int x, int y)
{
	return scanout_color_to_argb(scanout_canvas_get_pixel(canvas, x, y));
}

static void pixels_are_stored_without_blending(void)
{
	for (enum scanout_format format = XRGB; format <= RGB565; format++) {
		struct sample before = sample_create(5, 3, format);
		struct sample after = draw_every_way(&before, store, NULL);
		uint32_t opaque = format == ARGB ? 0 : 0xff000000;

		CU_ASSERT_EQUAL(argb_at(&after.canvas, 4, 2), 0x07ff0084 | opaque);
		CU_ASSERT_EQUAL(argb_at(&after.canvas, 2, 1), 0x0008ff00 | opaque);
		CU_ASSERT_EQUAL(argb_at(&after.canvas, -1, 0), 0);
		CU_ASSERT_EQUAL(argb_at(&after.canvas, 0, INT_MAX), 0);
		check_pixel(&before.canvas, 1, 1,
			    real_from(scanout_canvas_get_pixel(&before.canvas, 1, 1)), 0);
		sample_destroy(&before);
		sample_destroy(&after);
	}
}

static void noise(struct scanout_canvas *canvas, const void *seed)
{
	scanout_fill_noise(canvas, (struct scanout_rect){ -3, -2, INT_MAX, INT_MAX },
			   *(const uint32_t *)seed);
}

static void noise_is_even_and_depends_on_seed_and_place(void)
{
	struct sample blank = sample_create(300, 40, ARGB), moved = sample_clone(&blank);
	struct sample one = draw_every_way(&blank, noise, &(uint32_t){ 1 });
	struct sample two = draw_every_way(&blank, noise, &(uint32_t){ 2 });
	int ones[32] = { 0 }, repeats = 0, unmoved = 0, total = 290 * 30;

	scanout_fill_noise(&moved.canvas, (struct scanout_rect){ 0, 0, 300, 40 }, 1);
	for (int i = 0; i < total; i++) {
		int x = i % 290, y = i / 290;
		uint32_t pixel = argb_at(&one.canvas, x, y);

		for (int bit = 0; bit < 32; bit++)
			ones[bit] += (int)(pixel >> bit & 1);
		repeats += pixel == argb_at(&two.canvas, x, y) ||
			   pixel == argb_at(&one.canvas, x + 1, y) ||
			   pixel == argb_at(&one.canvas, x, y + 1);
		unmoved += pixel != argb_at(&moved.canvas, x + 3, y + 2);
	}
	for (int bit = 0; bit < 32; bit++)
		CU_ASSERT_DOUBLE_EQUAL((double)ones[bit] / total, bit < 24 ? 0.5 : 1, 0.03);
	CU_ASSERT(repeats < 2);
	CU_ASSERT_EQUAL(unmoved, 0);
	sample_destroy(&blank);
	sample_destroy(&moved);
	sample_destroy(&one);
	sample_destroy(&two);
}

static void a_flip_undoes_an_upside_down_copy(void)
{
	for (int i = 0; i < 20; i++) {
		int width = random_int(1, 700), height = random_int(1, 6);
		struct sample sample = sample_create(width, height, random_format());
		struct scanout_canvas *from = &sample.canvas;
		struct scanout_canvas *copy =
			scanout_canvas_create_from(canvas_at(from, 0, height - 1), width, height,
						   -from->stride, from->format, NULL);

		REQUIRE(copy);
		check_pixel(copy, 0, 0, real_at(from, 0, height - 1), 0);
		scanout_canvas_set_clip(from, &(struct scanout_rect){ 0 });
		scanout_canvas_flip_vertical(from);
		for (int y = 0; y < height; y++)
			CU_ASSERT(!memcmp(canvas_at(copy, 0, y), canvas_at(from, 0, y),
					  (size_t)scanout_canvas_stride(copy)));
		scanout_canvas_destroy(copy);
		sample_destroy(&sample);
	}
}

static void wrong_shapes_are_refused(void)
{
	struct scanout_error error;
	uint32_t pixels[8];

	CU_ASSERT(!scanout_canvas_create(0, 1, XRGB, &error) &&
		  error.code == SCANOUT_ERROR_INVALID);
	CU_ASSERT(!scanout_canvas_create(65536, 1, XRGB, &error) &&
		  error.code == SCANOUT_ERROR_LIMIT);
	CU_ASSERT(!scanout_canvas_create(16385, 16384, XRGB, &error) &&
		  error.code == SCANOUT_ERROR_LIMIT);
	CU_ASSERT(!scanout_canvas_create(1, 1, 0, NULL));
	CU_ASSERT(!scanout_canvas_wrap(NULL, 2, 2, 8, XRGB, NULL));
	CU_ASSERT(!scanout_canvas_wrap(pixels, 2, 2, 4, XRGB, NULL));
	CU_ASSERT(!scanout_canvas_wrap(pixels, 2, 2, 9, XRGB, NULL));
}

const CU_TestInfo tests[] = {
	TEST(fills_follow_the_formula),
	TEST(pixels_are_stored_without_blending),
	TEST(noise_is_even_and_depends_on_seed_and_place),
	TEST(a_flip_undoes_an_upside_down_copy),
	TEST(wrong_shapes_are_refused),
	CU_TEST_INFO_NULL,
};
