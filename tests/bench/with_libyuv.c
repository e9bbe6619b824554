// SPDX-License-Identifier: MIT
#include <math.h>
#include <stdlib.h>

#include <libyuv.h>

#include "tests/bench/bench.h"

/* It has no clipping, no opacity for a blend, no RGB565 canvas and no lines. */
static void *prepare(struct work *work)
{
	const struct bench_case *spec = work->spec;

	if (spec->operation == FILL)
		return spec->color.a == 255 ? needed(malloc(1)) : NULL;
	if (spec->operation != BLIT || spec->onto_565 || spec->as_it_is ||
	    (spec->picture != PHOTO && spec->blit.transparency > 0))
		return NULL;
	return work_premultiply(work);
}

static void blit(const struct bench_case *spec, const uint8_t *in, uint8_t *out, int stride)
{
	const struct scanout_blit_options *how = &spec->blit;
	int width = spec->width, height = spec->height;

	if (how->width)
		ARGBScale(in, 4 * width, width, height, out, stride, how->width, how->height,
			  how->filter == SCANOUT_FILTER_NEAREST ? kFilterNone : kFilterBilinear);
	else if (how->rotation)
		ARGBRotate(in, 4 * width, out, stride, width, height, 90 * how->rotation);
	else if (spec->picture != PHOTO)
		ARGBBlend(in, 4 * width, out, stride, out, stride, width, height);
	else if (how->transparency > 0)
		ARGBInterpolate(in, 4 * width, out, stride, out, stride, width, height,
				(int)lround(256 * how->transparency));
	else
		ARGBCopy(in, 4 * width, out, stride, width, height);
}

static void draw(const struct work *work, void *picture)
{
	uint8_t *screen = scanout_canvas_pixels(work->screen);
	int stride = (int)scanout_canvas_stride(work->screen);

	for (const struct place *at = work->places; at < work->places + work->count; at++)
		if (work->spec->operation == FILL)
			ARGBRect(screen, stride, 0, 0, SCREEN_WIDTH, SCREEN_HEIGHT,
				 scanout_color_to_argb(work->spec->color));
		else
			blit(work->spec, picture, screen + at->y * stride + 4 * at->x, stride);
}

const struct contender libyuv_contender = { "libyuv", prepare, draw, free };
