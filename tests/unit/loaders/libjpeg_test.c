// SPDX-License-Identifier: MIT
/*
 * Version 3 of libjpeg-turbo does not scale a lossless file, and gives its samples in as few bits
 * as it has. The calls are wrapped so that any version behaves that way.
 */
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include <scanout/scanout.h>

#include "tests/unit/support/test.h"

#include <jpeglib.h>

static bool never_scales;
static int bits = 8;

void real_measure(j_decompress_ptr jpeg) __asm__("__real_jpeg_calc_output_dimensions");
void wrapped_measure(j_decompress_ptr jpeg) __asm__("__wrap_jpeg_calc_output_dimensions");
boolean real_start(j_decompress_ptr jpeg) __asm__("__real_jpeg_start_decompress");
boolean wrapped_start(j_decompress_ptr jpeg) __asm__("__wrap_jpeg_start_decompress");
JDIMENSION real_read(j_decompress_ptr jpeg, JSAMPARRAY rows,
		     JDIMENSION count) __asm__("__real_jpeg_read_scanlines");
JDIMENSION wrapped_read(j_decompress_ptr jpeg, JSAMPARRAY rows,
			JDIMENSION count) __asm__("__wrap_jpeg_read_scanlines");

void wrapped_measure(j_decompress_ptr jpeg)
{
	unsigned asked = jpeg->scale_denom;

	jpeg->scale_denom = never_scales ? 1 : asked;
	real_measure(jpeg);
	jpeg->scale_denom = asked;
}

boolean wrapped_start(j_decompress_ptr jpeg)
{
	if (never_scales)
		jpeg->scale_denom = 1;
	return real_start(jpeg);
}

JDIMENSION wrapped_read(j_decompress_ptr jpeg, JSAMPARRAY rows, JDIMENSION count)
{
	jpeg->data_precision = 8;
	count = real_read(jpeg, rows, count);
	jpeg->data_precision = bits;
	for (size_t i = 0; i < (size_t)jpeg->output_width * 4; i++)
		rows[0][i] = (JSAMPLE)(rows[0][i] >> (8 - bits));
	return count;
}

/* The picture is black, but for an orange quarter at the bottom right. */
static void check_corners(void)
{
	struct scanout_canvas *canvas =
		scanout_canvas_create(128, 128, SCANOUT_FORMAT_XRGB8888, NULL);
	int fd = memfd_create("picture", 0);
	struct scanout_color dark, lit;
	char path[40];

	scanout_canvas_clear(canvas, scanout_rgb(0, 0, 0));
	scanout_fill_rect(canvas, (struct scanout_rect){ 64, 64, 64, 64 },
			  scanout_rgb(255, 130, 0));
	REQUIRE(scanout_image_write(canvas, fd, SCANOUT_IMAGE_JPEG, NULL));
	scanout_canvas_destroy(canvas);
	snprintf(path, sizeof(path), "/proc/self/fd/%d", fd);
	canvas = scanout_image_load(
		path, &(struct scanout_image_options){ .width = 16, .height = 16 }, NULL);
	REQUIRE(canvas);
	dark = scanout_canvas_get_pixel(canvas, 3, 3);
	lit = scanout_canvas_get_pixel(canvas, 12, 12);
	CHECK(dark.r <= 4 && lit.r >= 250 && abs(lit.g - 130) <= 4 && lit.b <= 4, "%d and %d,%d,%d",
	      dark.r, lit.r, lit.g, lit.b);
	scanout_canvas_destroy(canvas);
	close(fd);
}

static void a_picture_that_libjpeg_does_not_scale_is_whole(void)
{
	never_scales = true;
	check_corners();
	never_scales = false;
}

static void samples_of_six_bits_have_their_full_brightness(void)
{
	bits = 6;
	check_corners();
	bits = 8;
}

const CU_TestInfo tests[] = {
	TEST(a_picture_that_libjpeg_does_not_scale_is_whole),
	TEST(samples_of_six_bits_have_their_full_brightness),
	CU_TEST_INFO_NULL,
};
