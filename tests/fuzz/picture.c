// SPDX-License-Identifier: MIT
/* The checks that every picture fuzzer makes on its input. */
#include <stdlib.h>
#include <string.h>

#include <scanout/image.h>

#include "raster/canvas.h"
#include "tests/fuzz/fuzz.h"

/* Larger pictures reach no other code, and only slow the search. */
#define MAX_PIXELS (1 << 17)
#define MAX_FRAMES 12

static void require(bool condition)
{
	if (!condition)
		abort();
}

static struct scanout_canvas *read_or_explain(struct scanout_image *image,
					      const struct scanout_image_options *options)
{
	struct scanout_error error = { 0 };
	struct scanout_canvas *canvas = scanout_image_read(image, options, &error);

	require(canvas || (error.code && *error.message));
	return canvas;
}

static void compare_window(struct scanout_image *image, const struct scanout_canvas *whole,
			   struct scanout_image_options options)
{
	struct scanout_rect all = whole->bounds;
	struct scanout_rect part = { all.width / 3, all.height / 2, (all.width + 1) / 2, 1 };
	struct scanout_canvas *window;

	options.window = part;
	window = read_or_explain(image, &options);
	require(window && !memcmp(window->pixels, canvas_at(whole, part.x, part.y),
				  (size_t)part.width * sizeof(uint32_t)));
	scanout_canvas_destroy(window);
}

static void play(struct scanout_image *image, const struct scanout_image_options *options)
{
	struct scanout_canvas *canvas = read_or_explain(image, options);

	if (canvas)
		compare_window(image, canvas, *options);
	if (canvas && scanout_image_is_animated(image)) {
		scanout_canvas_destroy(canvas);
		canvas = read_or_explain(image, options);
	}
	for (int i = 0; canvas && i < MAX_FRAMES && scanout_image_delay(image) >= 0; i++)
		require(scanout_image_advance(image, canvas, NULL) ||
			scanout_image_delay(image) < 0);
	scanout_canvas_destroy(canvas);
}

int fuzz_picture(const uint8_t *data, size_t size, const char *magic)
{
	struct scanout_image *image;

	if (size < strlen(magic) || memcmp(data, magic, strlen(magic)) != 0)
		return 0;
	image = scanout_image_open_memory(data, size, "fuzz", NULL);
	if (image && scanout_image_width(image) * scanout_image_height(image) <= MAX_PIXELS) {
		play(image, &(struct scanout_image_options){ .accept_partial = true });
		play(image, &(struct scanout_image_options){
				    .crop = { 1, 1, 40, 30 }, .width = 13, .height = 11 });
	}
	scanout_image_close(image);
	return 0;
}
