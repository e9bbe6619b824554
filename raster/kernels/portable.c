// SPDX-License-Identifier: MIT
/* The reference form of every kernel, in plain C. */
#include <string.h>

#include "raster/kernels/accumulate.h"
#include "raster/kernels/kernels.h"
#include "raster/kernels/plain.h"
#include "raster/kernels/shading.h"
#include "raster/kernels/sweep.h"

/* The number of pixels that are tested together for being all clear or all opaque. */
#define RUN 64

void portable_fill(uint32_t *out, uint32_t pixel, int count)
{
	for (int i = 0; i < count; i++)
		out[i] = pixel;
}

void portable_tint(uint32_t *out, uint32_t pixel, int count)
{
	for (int i = 0; i < count; i++)
		out[i] = pixel_mix(out[i], pixel, pixel >> 24);
}

void portable_stencil(uint32_t *out, const uint8_t *coverage, uint32_t pixel, int count)
{
	for (int i = 0; i < count; i++) {
		uint32_t alpha = alpha_covered(pixel >> 24, coverage[i]);

		if (alpha == 255)
			out[i] = pixel;
		else if (alpha)
			out[i] = pixel_mix(out[i], pixel, alpha);
	}
}

static uint32_t cover(uint8_t *coverage, uint32_t *cells, uint32_t sum, int wrap, int count)
{
	for (int i = 0; i < count; i++) {
		sum += cells[i];
		cells[i] = 0;
		coverage[i] = cell_coverage(sum, wrap);
	}
	return sum;
}

static uint32_t paint_edge(const struct cell_tile *tile, const void *context, uint32_t sum,
			   int from, int to, int y)
{
	(void)context;
	return cover_and_stencil(cover, portable_stencil, tile, sum, from, to, y);
}

DEFINE_SWEEP(paint_edge, portable_fill, portable_tint)

void portable_copy(uint32_t *out, const uint32_t *in, int count)
{
	for (int i = 0; i < count; i++)
		out[i] = in[i] | ALPHA_MASK;
}

void portable_move(uint32_t *out, const uint32_t *in, int count)
{
	memcpy(out, in, (size_t)count * sizeof(*out));
}

void portable_reverse(uint32_t *out, const uint32_t *in, int count)
{
	for (int i = 0; i < count; i++)
		out[i] = in[-i];
}

void portable_blend(uint32_t *out, const uint32_t *in, uint32_t opacity, int count)
{
	for (int i = 0; i < count; i++) {
		uint32_t alpha = alpha_faded(in[i] >> 24, opacity);

		if (alpha == 255)
			out[i] = in[i];
		else if (alpha)
			out[i] = pixel_mix(out[i], in[i], alpha);
	}
}

void portable_mix(uint32_t *out, const uint32_t *under, const uint32_t *over, uint32_t alpha,
		  int count)
{
	for (int i = 0; i < count; i++)
		out[i] = pixel_mix(under[i], over[i], alpha);
}

void portable_drop(uint32_t *out, const uint32_t *in, const struct pixel_test *test, int count)
{
	for (int i = 0; i < count; i++) {
		uint32_t pixel = in[i] | test->set_before;
		int alpha = (int)(pixel >> 24);
		bool kept = (pixel & RGB_MASK) != test->key && alpha >= test->alpha_min &&
			    alpha < test->alpha_below;

		out[i] = kept ? pixel | test->set_after : 0;
	}
}

bool portable_alpha_is(const uint32_t *in, uint32_t alpha, int count)
{
	for (int i = 0; i < count; i++)
		if (in[i] >> 24 != alpha)
			return false;
	return true;
}

void portable_pack_565(uint16_t *out, const uint32_t *in, const uint32_t thresholds[8], int count)
{
	for (int i = 0; i < count; i++)
		out[i] = pixel_to_565(in[i], thresholds[i & 7]);
}

void portable_unpack_565(uint32_t *out, const uint16_t *in, int count)
{
	for (int i = 0; i < count; i++)
		out[i] = pixel_from_565(in[i]);
}

void portable_transpose(uint32_t *out, ptrdiff_t out_pitch, const uint32_t *in, ptrdiff_t in_pitch,
			int width, int height)
{
	for (int x = 0; x < width; x++)
		for (int y = 0; y < height; y++)
			out[y * out_pitch + x] = in[x * in_pitch + y];
}

void portable_gather(uint32_t *out, const uint32_t *in, const int *columns, int count)
{
	for (int i = 0; i < count; i++)
		out[i] = in[columns[i]];
}

void portable_stretch(uint32_t *out, const uint32_t *in, const int *columns, const uint32_t *shares,
		      int count)
{
	for (int i = 0; i < count; i++)
		out[i] =
			pixel_mix(in[columns[i]], in[columns[i] + 1], shares[i] >> 24) | ALPHA_MASK;
}

void portable_weigh(float *sums, const uint32_t *in, float weight, bool by_alpha, bool add,
		    int count)
{
	for (int i = 0; i < count; i++, sums += 4) {
		uint32_t pixel = by_alpha ? (in[i] & RGB_MASK) | 1 << 24 : in[i];
		float factor = by_alpha ? (float)(in[i] >> 24) * weight : weight;

		for (int c = 0; c < 4; c++) {
			float term = (float)(pixel >> 8 * c & 0xff) * factor;

			sums[c] = add ? sums[c] + term : term;
		}
	}
}

static uint32_t to_byte(float value)
{
	return MIN((uint32_t)(value + 0.5F), 255);
}

static void resolve(uint32_t *out, const float *sums, const struct filter *filter, bool by_alpha,
		    int count)
{
	const float *weight = filter->weights;

	for (int i = 0; i < count; i++) {
		const float *in = sums + 4 * filter->first[i];
		float sum[4] = { 0 }, scale = 1;

		for (int tap = 0; tap < filter->taps; tap++, weight++)
			for (int c = 0; c < 4; c++)
				sum[c] += *in++ * *weight;
		if (by_alpha)
			scale = unweighting(sum[3]);
		out[i] = by_alpha ? to_byte(sum[3]) << 24 : ALPHA_MASK;
		for (int c = 0; c < 3; c++)
			out[i] |= to_byte(sum[c] * scale) << 8 * c;
	}
}

void portable_fold(int16_t *sums, const uint32_t *in, ptrdiff_t pitch, const int16_t *weights,
		   int rows, bool add, int count)
{
	for (int i = 0; i < 4 * count; i++) {
		int sum = add ? sums[i] : 0;

		for (int row = 0; row < rows; row++)
			sum += (int)(in[row * pitch + i / 4] >> i % 4 * 8 & 0xff) * weights[row] >>
			       8;
		sums[i] = (int16_t)sum;
	}
}

void portable_average(uint32_t *out, const int16_t *sums, const struct whole_filter *filter,
		      int count)
{
	const int16_t *weights = filter->weights;

	for (int i = 0; i < count; i++, weights += 4 * filter->taps) {
		const int16_t *in = sums + 4 * filter->first[i];

		out[i] = ALPHA_MASK;
		for (int c = 0; c < 3; c++) {
			int sum = 1 << (SUM_BITS - 1);

			for (int at = c; at < 4 * filter->taps; at += 4)
				sum += in[at] * weights[at] >> 15;
			out[i] |= (uint32_t)sum >> SUM_BITS << 8 * c;
		}
	}
}

/* The next three kernels call other kernels, so they serve any table that lacks its own. */
void portable_blend_565(uint16_t *out, const uint32_t *in, uint32_t opacity,
			const uint32_t thresholds[8], int count)
{
	const struct kernels *kernel = kernels();
	uint32_t wide[RUN];

	for (int length; count > 0; count -= length, out += length, in += length) {
		bool is_opaque;

		length = MIN(RUN, count);
		is_opaque = opacity == OPACITY_FULL && kernel->alpha_is(in, 255, length);
		if (kernel->alpha_is(in, 0, length))
			continue;
		if (!is_opaque) {
			kernel->unpack_565(wide, out, length);
			kernel->blend(wide, in, opacity, length);
		}
		kernel->pack_565(out, is_opaque ? in : wide, thresholds, length);
	}
}

void portable_stencil_rows(uint32_t *out, ptrdiff_t pitch, const uint8_t *coverage,
			   ptrdiff_t stride, uint32_t pixel, int width, int height)
{
	stencil_kernel *stencil = kernels()->stencil;

	for (int y = 0; y < height; y++)
		stencil(out + y * pitch, coverage + y * stride, pixel, width);
}

static void blend_one_row(uint32_t *out, const uint32_t *in, int count)
{
	kernels()->blend(out, in, OPACITY_FULL, count);
}

void portable_blend_rows(uint32_t *out, ptrdiff_t out_pitch, const uint32_t *in, ptrdiff_t in_pitch,
			 int width, int height)
{
	blend_each_row(blend_one_row, out, out_pitch, in, in_pitch, width, height);
}

const struct kernels portable_kernels = {
	.name = "portable",
	.fill = portable_fill,
	.tint = portable_tint,
	.stencil = portable_stencil,
	.stencil_rows = portable_stencil_rows,
	.cover = cover,
	.sweep = sweep,
	.accumulate = plain_accumulate,
	.copy = portable_copy,
	.move = portable_move,
	.reverse = portable_reverse,
	.blend = portable_blend,
	.blend_rows = portable_blend_rows,
	.blend_565 = portable_blend_565,
	.mix = portable_mix,
	.drop = portable_drop,
	.alpha_is = portable_alpha_is,
	.pack_565 = portable_pack_565,
	.unpack_565 = portable_unpack_565,
	.transpose = portable_transpose,
	.gather = portable_gather,
	.stretch = portable_stretch,
	.weigh = portable_weigh,
	.resolve = resolve,
	.fold = portable_fold,
	.average = portable_average,
	PLAIN_KERNELS,
	SHADING_KERNELS,
};
