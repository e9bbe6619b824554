// SPDX-License-Identifier: MIT
/* The pictures and places of a case, the same in every run. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/util.h"
#include "tests/bench/bench.h"

void *needed(void *pointer)
{
	if (!pointer) {
		fputs("bench: out of memory\n", stderr);
		exit(EXIT_FAILURE);
	}
	return pointer;
}

/* Rises and falls between 0 and 255. */
static uint32_t wave(int at)
{
	return (uint32_t)abs(at % 510 - 255);
}

static uint32_t picture_pixel(const struct bench_case *spec, int x, int y)
{
	uint32_t rgb = wave(x) << 16 | wave(y + 99) << 8 | wave((x + y) / 2);
	double radius = MIN(spec->width, spec->height) / 2.0;
	double out, ring;

	if (spec->picture == PHOTO)
		return 0xff000000 | rgb;
	if (spec->picture == VEIL)
		return (1 + (uint32_t)(x * 7 + y * 3) % 254) << 24 | rgb;
	out = hypot(x - spec->width / 2.0, y - spec->height / 2.0);
	ring = CLAMP(MIN(radius - out, out - radius / 3) / 2, 0, 1);
	if (spec->picture == LOGO)
		return (uint32_t)(ring * 255) << 24 | rgb;
	return 0xff000000 | (ring <= 0 ? KEY_COLOR : rgb | 0x100);
}

static struct scanout_canvas *make_picture(const struct bench_case *spec)
{
	enum scanout_format format = spec->picture == VEIL || spec->picture == LOGO
					     ? SCANOUT_FORMAT_ARGB8888
					     : SCANOUT_FORMAT_XRGB8888;
	struct scanout_canvas *picture =
		needed(scanout_canvas_create(spec->width, spec->height, format, NULL));
	uint32_t *pixel = scanout_canvas_pixels(picture);

	for (int y = 0; y < spec->height; y++)
		for (int x = 0; x < spec->width; x++)
			*pixel++ = picture_pixel(spec, x, y);
	return picture;
}

void work_create(struct work *work, const struct bench_case *spec)
{
	enum scanout_format format =
		spec->onto_565 ? SCANOUT_FORMAT_RGB565 : SCANOUT_FORMAT_XRGB8888;
	unsigned short seed[3] = { 1 };

	work->spec = spec;
	work->screen = needed(scanout_canvas_create(SCREEN_WIDTH, SCREEN_HEIGHT, format, NULL));
	work->picture =
		spec->operation == BLIT || spec->operation == TURN ? make_picture(spec) : NULL;
	work->count = MAX(spec->count, 1);
	work->places = needed(calloc((size_t)work->count, sizeof(*work->places)));
	for (struct place *place = work->places; place < work->places + spec->count; place++) {
		place->x = (int)(nrand48(seed) % (SCREEN_WIDTH - spec->width));
		place->y = (int)(nrand48(seed) % (SCREEN_HEIGHT - spec->height));
		place->to_x = (int)(nrand48(seed) % SCREEN_WIDTH);
		place->to_y = (int)(nrand48(seed) % SCREEN_HEIGHT);
	}
	work->points = shape_points_create(work);
}

uint32_t *work_premultiply(const struct work *work)
{
	const struct bench_case *spec = work->spec;
	size_t count = (size_t)spec->width * (size_t)spec->height;
	const uint32_t *in = scanout_canvas_pixels(work->picture);
	uint32_t *out = needed(aligned_alloc(64, count * sizeof(*out)));

	for (size_t i = 0; i < count; i++) {
		uint32_t alpha =
			spec->blit.key.a && (in[i] & 0xffffff) == KEY_COLOR ? 0 : in[i] >> 24;

		out[i] = alpha << 24;
		for (int shift = 0; shift < 24; shift += 8)
			out[i] |= ((in[i] >> shift & 255) * alpha + 127) / 255 << shift;
	}
	return out;
}

void work_reset_screen(const struct work *work)
{
	scanout_fill_noise(work->screen, scanout_canvas_clip(work->screen), 1);
}

void work_destroy(struct work *work)
{
	scanout_canvas_destroy(work->screen);
	scanout_canvas_destroy(work->picture);
	free(work->places);
	free(work->points);
}
