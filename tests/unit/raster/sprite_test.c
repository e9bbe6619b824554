// SPDX-License-Identifier: MIT
/* Tests that a sprite draws as its picture does. */
#include <string.h>

#include "tests/unit/raster/sample.h"

struct job {
	const struct scanout_canvas *image;
	int x, y;
	struct scanout_blit_options options;
};

static void draw(struct scanout_canvas *canvas, const void *what)
{
	const struct job *job = what;

	CU_ASSERT(scanout_blit(canvas, job->image, job->x, job->y, &job->options, NULL));
}

/* Clear, opaque and mixed runs, both shorter and longer than what a sprite takes note of. */
static struct sample runs(int width, int height)
{
	struct sample image = sample_create(width, height, ARGB);

	for (int at = 0, left = 0, kind = 0; at < width * height; at++, left--) {
		uint32_t *pixel = canvas_at(&image.canvas, at % width, at / width);

		if (!left) {
			left = random_int(1, random_int(0, 1) ? 20 : 150);
			kind = random_int(0, 2);
		}
		*pixel = kind == 0 ? 0 : kind == 1 ? *pixel | 0xff000000 : *pixel | 0x01000000;
	}
	return image;
}

/* The formula that the picture's own blit is held to is in blit_test.c. */
static void a_sprite_draws_as_its_picture_does(void)
{
	for (int i = 0; i < 400; i++) {
		struct sample image = runs(random_int(1, 400), random_int(1, 5));
		struct sample before = sample_create(random_int(1, 400), 4, random_format());
		struct sample plain = sample_clone(&before), drawn;
		struct job job = { &image.canvas, random_int(-99, 99), random_int(-2, 2), { 0 } };
		struct scanout_canvas *sprite = scanout_sprite_create(job.image, NULL, NULL);

		REQUIRE(sprite);
		job.options.transparency = i % 3 ? 0 : 0.3;
		job.options.flip = i % 7 ? SCANOUT_FLIP_NONE : SCANOUT_FLIP_BOTH;
		if (i % 2)
			job.options.crop = random_part(image.canvas.bounds);
		draw(&plain.canvas, &job);
		job.image = sprite;
		drawn = draw_every_way(&before, draw, &job);
		CHECK(!memcmp(drawn.memory.bytes, plain.memory.bytes, plain.memory.size),
		      "round %d differs", i);
		scanout_canvas_destroy(sprite);
		sample_destroy(&image);
		sample_destroy(&before);
		sample_destroy(&plain);
		sample_destroy(&drawn);
	}
}

static void its_options_are_applied_once_and_it_cannot_change(void)
{
	uint32_t pixels[] = { 0x00ff00ff, 0x00112233, 0x80445566 };
	struct scanout_canvas image =
		canvas_over(pixels, (struct scanout_rect){ 0, 0, 3, 1 }, sizeof(pixels), ARGB);
	struct scanout_blit_options options = { .mode = SCANOUT_BLIT_COPY,
						.key = scanout_rgb(255, 0, 255),
						.rotation = SCANOUT_ROTATE_90 };
	struct scanout_canvas *sprite = scanout_sprite_create(&image, &options, NULL);
	struct scanout_error error;

	REQUIRE(sprite && scanout_canvas_width(sprite) == 1 && scanout_canvas_height(sprite) == 3);
	scanout_canvas_set_clip(sprite, NULL);
	scanout_canvas_clear(sprite, scanout_rgb(9, 9, 9));
	scanout_canvas_flip_vertical(sprite);
	CU_ASSERT(!memcmp(scanout_canvas_pixels(sprite), (uint32_t[]){ 0, 0xff112233, 0xff445566 },
			  sizeof(pixels)));
	scanout_canvas_destroy(sprite);

	options.transparency = 2;
	options.mode = SCANOUT_BLIT_BLEND;
	CU_ASSERT(!scanout_sprite_create(&image, &options, &error) &&
		  error.code == SCANOUT_ERROR_INVALID);
}

const CU_TestInfo tests[] = {
	TEST(a_sprite_draws_as_its_picture_does),
	TEST(its_options_are_applied_once_and_it_cannot_change),
	CU_TEST_INFO_NULL,
};
