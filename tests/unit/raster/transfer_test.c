// SPDX-License-Identifier: MIT
/* Tests of turned and dithered transfers between canvases. */
#include "raster/transfer.h"

#include <math.h>
#include <string.h>

#include "raster/kernels/kernels.h"
#include "tests/unit/raster/sample.h"

static void check_transfer(int width, int height, enum scanout_rotation rotation)
{
	enum scanout_format format = random_int(0, 1) ? XRGB : RGB565;
	struct sample frame = sample_create(width, height, random_int(0, 1) ? XRGB : format);
	struct sample before =
		sample_create(rotation % 2 ? height : width, rotation % 2 ? width : height, format);
	struct sample after = sample_clone(&before);
	struct scanout_rect all = frame.canvas.bounds,
			    part = random_int(0, 1) ? all : random_part(all);
	struct scanout_canvas band =
		band_of(&frame.canvas, random_int(0, 1) ? all : random_part(all));
	bool good = true;

	canvas_transfer(&after.canvas, &band, part, rotation);
	part = rect_intersect(part, band.bounds);
	for (int i = 0; good && i < width * height; i++) {
		int x = i % width, y = i / width;
		int columns[4] = { x, height - 1 - y, width - 1 - x, y },
		    rows[4] = { y, x, height - 1 - y, width - 1 - x };
		int column = columns[rotation], row = rows[rotation];

		if (rect_is_empty(rect_intersect(part, (struct scanout_rect){ x, y, 1, 1 })))
			good = check_pixel(&after.canvas, column, row,
					   real_at(&before.canvas, column, row), 0);
		else
			good = check_pixel(&after.canvas, column, row, real_at(&frame.canvas, x, y),
					   frame.canvas.format == format ? 0 : 0.01);
	}
	sample_destroy(&frame);
	sample_destroy(&before);
	sample_destroy(&after);
}

static void parts_land_in_their_turned_places(void)
{
	for (int path = 0; kernels_available(path); path++) {
		kernels_use(kernels_available(path));
		for (int i = 0; i < 160; i++) {
			int width = random_int(1, i < 8 ? 600 : 40),
			    height = random_int(1, i >= 152 ? 600 : 40);

			check_transfer(width, height, (enum scanout_rotation)(i % 4));
		}
	}
}

static void dither(struct scanout_canvas *canvas, const void *what)
{
	(void)what;
	canvas_dither_565(canvas, (struct scanout_rect){ -1, -1, INT_MAX, INT_MAX });
}

static void every_565_colour_stays_as_it_is(void)
{
	struct sample packed = sample_create(256, 256, RGB565),
		      wide = sample_create(256, 256, XRGB);
	struct sample dithered;
	bool good = true;

	for (int i = 0; i < 65536; i++)
		*(uint16_t *)canvas_at(&packed.canvas, i % 256, i / 256) = (uint16_t)i;
	canvas_transfer(&wide.canvas, &packed.canvas, packed.canvas.bounds, SCANOUT_ROTATE_0);
	dithered = draw_every_way(&wide, dither, NULL);
	for (int i = 0; good && i < 65536; i++)
		good = check_pixel(&dithered.canvas, i % 256, i / 256,
				   real_at(&packed.canvas, i % 256, i / 256), 0);
	sample_destroy(&packed);
	sample_destroy(&wide);
	sample_destroy(&dithered);
}

/* Each grey is a 4x4 block, which has every threshold twice. */
static void dithering_keeps_the_mean_and_rounding_is_flat(void)
{
	struct sample ramp = sample_create(1024, 4, XRGB), blitted = sample_create(1024, 4, RGB565);
	struct sample rounded = sample_clone(&blitted), dithered;

	for (int grey = 0; grey < 256; grey++)
		scanout_fill_rect(&ramp.canvas, (struct scanout_rect){ 4 * grey, 0, 4, 4 },
				  scanout_color_from_argb(0xff000000 | 0x010101U * (uint32_t)grey));
	dithered = draw_every_way(&ramp, dither, NULL);
	REQUIRE(scanout_blit(&blitted.canvas, &ramp.canvas, 0, 0, NULL, NULL));
	canvas_transfer(&rounded.canvas, &ramp.canvas, ramp.canvas.bounds, SCANOUT_ROTATE_0);
	for (int grey = 0; grey < 256; grey++) {
		struct real_color flat = real_at(&rounded.canvas, 4 * grey, 0), mean = { 0 };

		for (int i = 0; i < 16; i++) {
			int x = 4 * grey + i % 4, y = i / 4;
			struct real_color pixel = real_at(&dithered.canvas, x, y);

			REQUIRE(check_pixel(&blitted.canvas, x, y, pixel, 0));
			REQUIRE(check_pixel(&rounded.canvas, x, y, flat, 0));
			for (int c = 0; c < 3; c++)
				mean.of[c] += pixel.of[c] / 16;
		}
		for (int c = 0; c < 3; c++) {
			CU_ASSERT_DOUBLE_EQUAL(mean.of[c], grey, 1);
			CU_ASSERT_DOUBLE_EQUAL(flat.of[c], grey, c == 1 ? 3 : 5);
		}
	}
	sample_destroy(&ramp);
	sample_destroy(&blitted);
	sample_destroy(&rounded);
	sample_destroy(&dithered);
}

/* The sum of each channel along 64 pixels of a row, or of a column. */
static uint64_t tone_of_line(const struct scanout_canvas *canvas, int x, int y, bool down)
{
	uint64_t tone = 0;

	for (int i = 0; i < 64; i++) {
		uint64_t pixel =
			*(const uint32_t *)canvas_at(canvas, down ? x : x + i, down ? y + i : y);

		tone += (pixel & 0xff0000) << 16 | (pixel & 0xff00) << 8 | (pixel & 0xff);
	}
	return tone;
}

static void every_row_and_column_has_the_same_tone(void)
{
	static const int counts[] = { 0 /* RGB565 */, 2, 3, 4, 16, 100 };
	struct scanout_canvas *canvas = scanout_canvas_create(72, 72, XRGB, NULL);
	bool good = true;

	for (size_t i = 0; i < ARRAY_SIZE(counts); i++)
		for (uint32_t gray = 0; good && gray < 256; gray++) {
			scanout_fill_rect(canvas, canvas->bounds,
					  scanout_color_from_argb(0xff000000 | 0x010101 * gray));
			if (counts[i])
				canvas_dither_gray(canvas, canvas->bounds, counts[i]);
			else
				canvas_dither_565(canvas, canvas->bounds);
			for (int at = 0; good && at < 72; at++) {
				uint64_t first = tone_of_line(canvas, 0, 0, false);

				good = CHECK(tone_of_line(canvas, at % 7, at, false) == first &&
						     tone_of_line(canvas, at, at % 7, true) ==
							     first,
					     "line %d of %u in %d grays", at, gray, counts[i]);
			}
		}
	scanout_canvas_destroy(canvas);
}

const CU_TestInfo tests[] = {
	TEST(parts_land_in_their_turned_places),
	TEST(every_565_colour_stays_as_it_is),
	TEST(dithering_keeps_the_mean_and_rounding_is_flat),
	TEST(every_row_and_column_has_the_same_tone),
	CU_TEST_INFO_NULL,
};
