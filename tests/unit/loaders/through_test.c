// SPDX-License-Identifier: MIT
/* Tests that image_read_through() gives the pixels of a blit, in little memory. */
#include <string.h>

#include "loaders/image.h"
#include "raster/scaler.h"
#include "tests/unit/loaders/files.h"
#include "tests/unit/support/test.h"

static struct scanout_rect random_part(int width, int height)
{
	int x = random_int(0, width / 2), y = random_int(0, height / 2);

	return (struct scanout_rect){ x, y, random_int(1, width - x), random_int(1, height - y) };
}

static struct scanout_blit_options random_blit(const struct scanout_canvas *whole)
{
	struct scanout_blit_options blit = { .crop = whole->bounds };

	if (random_int(0, 1))
		blit.crop = random_part(whole->bounds.width, whole->bounds.height);
	blit.flip = (enum scanout_flip)random_int(0, 3);
	blit.rotation = (enum scanout_rotation)random_int(0, 3);
	blit.filter = (enum scanout_filter)random_int(0, 1);
	blit.mode = (enum scanout_blit_mode)random_int(0, 2);
	blit.width = random_int(1, 40);
	blit.height = random_int(1, 40);
	if (!random_int(0, 3))
		blit.alpha_min = random_int(1, 256);
	if (!random_int(0, 5))
		blit.alpha_below = random_int(1, 255);
	/* A smooth blend with no test is the one case that promises no exact pixels. */
	if (random_int(0, 1) || (!blit.filter && !blit.mode)) {
		blit.key = scanout_canvas_get_pixel(whole, blit.crop.x, blit.crop.y);
		blit.key.a = 255;
	}
	return blit;
}

static void compare(const struct picture_file *file, struct scanout_image *image,
		    const struct scanout_canvas *whole, struct scanout_blit_options blit)
{
	struct orientation orientation = { blit.flip, blit.rotation };
	struct scanout_blit_options turn = { .flip = blit.flip, .rotation = blit.rotation };
	bool swaps = rotation_swaps_sides(blit.rotation);
	bool turns = blit.flip || blit.rotation ||
		     strstr("turned.jpg bottom-up.bmp runs.tga", file->name);
	struct scanout_image_options options = { .crop = blit.crop,
						 .width = swaps ? blit.height : blit.width,
						 .height = swaps ? blit.width : blit.height };
	struct scanout_canvas *read, *got, *expected;
	struct scanout_rect window;
	int difference;

	options.window = random_part(options.width, options.height);
	window = rect_orient(options.window, options.width, options.height, orientation);
	read = image_read_through(image, &options, &blit, NULL);
	got = scanout_canvas_create(window.width, window.height, SCANOUT_FORMAT_ARGB8888, NULL);
	expected =
		scanout_canvas_create(window.width, window.height, SCANOUT_FORMAT_ARGB8888, NULL);
	if (blit.mode == SCANOUT_BLIT_COPY)
		blit.mode = SCANOUT_BLIT_CONSTANT;
	REQUIRE(read && scanout_blit(got, read, 0, 0, &turn, NULL));
	REQUIRE(scanout_blit(expected, whole, -window.x, -window.y, &blit, NULL));
	difference = canvas_difference(got, expected);
	/* An alpha and a colour that are each 1 out can put their product 2 out. */
	CHECK(difference <= (turns && blit.filter == SCANOUT_FILTER_SMOOTH ? 2 : 0),
	      "%s is %d out with filter %d, mode %d, flip %d and rotation %d", file->name,
	      difference, blit.filter, blit.mode, blit.flip, blit.rotation);
	scanout_canvas_destroy(read);
	scanout_canvas_destroy(got);
	scanout_canvas_destroy(expected);
}

static void streamed_rows_give_the_pixels_of_a_blit(void)
{
	const struct picture_file *file;

	for (int i = 0; (file = picture_file(i)); i++) {
		struct scanout_image *image =
			scanout_image_open_memory(file->bytes, file->size, NULL, NULL);
		struct scanout_canvas *whole = image ? scanout_image_read(image, NULL, NULL) : NULL;

		REQUIRE(whole);
		for (int round = 0; round < 100; round++)
			compare(file, image, whole, random_blit(whole));
		scanout_canvas_destroy(whole);
		scanout_image_close(image);
	}
}

static void a_huge_bitmap_needs_little_memory(void)
{
	enum {
		SIDE = 16384,
		HEADER = 15
	};
	static uint8_t pbm[HEADER + SIDE / 8 * SIDE];
	struct scanout_image_options options = { .width = 5, .height = 5, .memory_limit = 2 << 20 };
	struct scanout_blit_options blit = { .filter = SCANOUT_FILTER_NEAREST,
					     .key = scanout_rgb(255, 255, 255) };
	struct scanout_canvas *canvas;
	struct scanout_image *image;
	int x = 2 * SIDE / 5, y = 3 * SIDE / 5;

	memcpy(pbm, "P4 16384 16384\n", HEADER + 1);
	pbm[HEADER + y * (SIDE / 8) + x / 8] = (uint8_t)(0x80 >> x % 8);
	image = scanout_image_open_memory(pbm, sizeof(pbm), NULL, NULL);
	canvas = image ? image_read_through(image, &options, &blit, NULL) : NULL;
	REQUIRE(canvas);
	for (int i = 0; i < 5 * 5; i++)
		CU_ASSERT_EQUAL(scanout_canvas_get_pixel(canvas, i % 5, i / 5).a,
				i == 3 * 5 + 2 ? 255 : 0);
	scanout_canvas_destroy(canvas);
	scanout_image_close(image);
}

const CU_TestInfo tests[] = {
	TEST(streamed_rows_give_the_pixels_of_a_blit),
	TEST(a_huge_bitmap_needs_little_memory),
	CU_TEST_INFO_NULL,
};
