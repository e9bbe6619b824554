// SPDX-License-Identifier: MIT
/* Any path data, filled and stroked, must paint the same whole, in two halves and when flat. */
#include <stdlib.h>
#include <string.h>

#include "raster/canvas.h"
#include "raster/path/flat.h"
#include "tests/fuzz/fuzz.h"

#define WIDTH  48
#define HEIGHT 32
/* So many bytes choose the options, and the rest are the data. */
#define CHOICES 6

static void compare(const struct scanout_path *path, const struct scanout_path_options *options,
		    bool stroked)
{
	static const struct scanout_rect screen = { 0, 0, WIDTH, HEIGHT };
	static const struct scanout_rect halves[] = { { 0, 0, 19, HEIGHT },
						      { 19, 0, WIDTH - 19, HEIGHT } };
	struct scanout_paint paint = { .color = scanout_rgba(255, 255, 255, 200) };
	uint32_t whole[WIDTH * HEIGHT] = { 0 }, parts[WIDTH * HEIGHT] = { 0 };
	struct scanout_canvas canvas =
		canvas_over(whole, screen, WIDTH * sizeof(*whole), SCANOUT_FORMAT_XRGB8888);
	struct flat_path *flat;

	if (!(stroked ? scanout_stroke_path : scanout_fill_path)(&canvas, path, &paint, options,
								 NULL))
		return;
	flat = flat_path_create(path, options, stroked, screen, NULL);
	if (!flat)
		return;
	canvas.pixels = (uint8_t *)parts;
	for (size_t i = 0; i < ARRAY_SIZE(halves); i++) {
		canvas.clip = rect_intersect(halves[i], flat_path_bounds(flat));
		flat_path_draw(&canvas, flat, &paint);
	}
	for (size_t i = 0; i < ARRAY_SIZE(whole); i++)
		if ((whole[i] ^ parts[i]) & 0xffffff)
			abort();
	flat_path_destroy(flat);
}

static void draw(const struct scanout_path *path, const uint8_t choices[CHOICES])
{
	struct scanout_point up =
		point_times(clock_hand(choices[1] * 1.5), ldexp(1, (choices[2] - 128) / 3));
	struct scanout_transform transform = { -up.y, up.x, -up.x, -up.y, 9, 7 };
	double dashes[] = { choices[4] / 8.0, choices[5] / 8.0, choices[5] % 4 };
	struct scanout_path_options options = {
		.transform = choices[1] ? &transform : NULL,
		.hard_edges = choices[0] & 1,
		.even_odd = choices[0] & 2,
		.width = choices[3] < 200 ? choices[3] / 8.0 : ldexp(1, choices[3] - 200),
		.cap = (enum scanout_cap)(choices[0] / 16 % 3),
		.join = (enum scanout_join)(choices[0] / 48 % 3),
		.dashes = dashes,
		.dash_count = choices[0] / 4 % 4,
		.dash_offset = choices[4] - choices[5],
	};

	compare(path, &options, false);
	compare(path, &options, true);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	char *text = size < CHOICES ? NULL : strndup((const char *)data + CHOICES, size - CHOICES);
	struct scanout_error error;
	struct scanout_path *path = text ? scanout_path_create(text, &error) : NULL;

	if (path)
		draw(path, data);
	scanout_path_destroy(path);
	free(text);
	return 0;
}
