// SPDX-License-Identifier: MIT
/* The benchmark cases, drawn with libyuv. */
#include <math.h>
#include <stdlib.h>

#include <libyuv.h>

#include "tests/bench/bench.h"

/*
 * libyuv's box filter averages only planes, so it gets three, and room for three results after
 * them.
 */
static void *split_planes(const struct work *work)
{
	int width = work->spec->width, height = work->spec->height;
	size_t size = (size_t)width * (size_t)height;
	uint8_t *planes = needed(malloc(6 * size));

	SplitARGBPlane(scanout_canvas_pixels(work->picture), 4 * width, planes, width,
		       planes + size, width, planes + 2 * size, width, NULL, 0, width, height);
	return planes;
}

static void average(const struct bench_case *spec, uint8_t *planes, uint8_t *out, int stride)
{
	size_t size = (size_t)spec->width * (size_t)spec->height;
	int width = spec->blit.width, height = spec->blit.height;

	for (size_t i = 0; i < 3; i++)
		ScalePlane(planes + i * size, spec->width, spec->width, spec->height,
			   planes + (3 + i) * size, width, width, height, kFilterBox);
	MergeARGBPlane(planes + 3 * size, width, planes + 4 * size, width, planes + 5 * size, width,
		       NULL, 0, out, stride, width, height);
}

/* libyuv has no clipping, no opacity for a blend, no RGB565 canvas and no lines. */
static void *prepare(struct work *work)
{
	const struct bench_case *spec = work->spec;

	if (spec->operation == FILL)
		return spec->color.a == 255 ? needed(malloc(1)) : NULL;
	if (spec->operation != BLIT || spec->onto_565 || spec->as_it_is ||
	    (spec->picture != PHOTO && spec->blit.transparency > 0))
		return NULL;
	return spec->averages ? split_planes(work) : work_premultiply(work);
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
		else if (work->spec->averages)
			average(work->spec, picture, screen, stride);
		else
			blit(work->spec, picture, screen + at->y * stride + 4 * at->x, stride);
}

const struct contender libyuv_contender = { "libyuv", prepare, draw, free, false };
