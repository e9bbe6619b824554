// SPDX-License-Identifier: MIT
/* NEON kernels for arm64 and armhf. Most take sixteen pixels, one vector for each channel. */
#include "raster/kernels/accumulate.h"
#include "raster/kernels/kernels.h"
#include "raster/kernels/plain.h"
#include "raster/kernels/shading.h"
#include "raster/kernels/sweep.h"

#if HAVE_NEON
#include <arm_neon.h>

#define LANES 16

/* The channels have these places in planes that vld4q_u8() has split. */
enum {
	BLUE,
	GREEN,
	RED,
	ALPHA
};

static inline uint8x16x4_t load_planes(const uint32_t *from)
{
	return vld4q_u8((const uint8_t *)from);
}

static inline void store_planes(uint32_t *to, uint8x16x4_t planes)
{
	vst4q_u8((uint8_t *)to, planes);
}

static inline uint32x4_t opaque(uint32x4_t pixels)
{
	return vorrq_u32(pixels, vdupq_n_u32(ALPHA_MASK));
}

static inline bool is_zero(uint8x16_t bytes)
{
	return !vget_lane_u64(vreinterpret_u64_u32(vqmovn_u64(vreinterpretq_u64_u8(bytes))), 0);
}

static inline uint8x8_t mix_half(uint8x8_t under, uint8x8_t over, uint8x8_t alpha)
{
	uint16x8_t sum = vmlal_u8(vmull_u8(over, alpha), under, vmvn_u8(alpha));

	return vraddhn_u16(sum, vrshrq_n_u16(sum, 8));
}

static inline uint8x16_t mix_bytes(uint8x16_t under, uint8x16_t over, uint8x16_t alpha)
{
#ifdef __aarch64__
	uint8x16_t rest = vmvnq_u8(alpha);
	uint16x8_t low = vmlal_u8(vmull_u8(vget_low_u8(over), vget_low_u8(alpha)),
				  vget_low_u8(under), vget_low_u8(rest));
	uint16x8_t high = vmlal_high_u8(vmull_high_u8(over, alpha), under, rest);

	return vraddhn_high_u16(vraddhn_u16(low, vrshrq_n_u16(low, 8)), high,
				vrshrq_n_u16(high, 8));
#else
	return vcombine_u8(mix_half(vget_low_u8(under), vget_low_u8(over), vget_low_u8(alpha)),
			   mix_half(vget_high_u8(under), vget_high_u8(over), vget_high_u8(alpha)));
#endif
}

/* Matches pixel_mix(), for four pixels that are not split. */
static inline uint32x4_t mix_pixels(uint32x4_t under, uint32x4_t over, uint8x16_t alpha)
{
	return vreinterpretq_u32_u8(
		mix_bytes(vreinterpretq_u8_u32(under), vreinterpretq_u8_u32(opaque(over)), alpha));
}

static void fill(uint32_t *out, uint32_t pixel, int count)
{
	uint32x4_t four = vdupq_n_u32(pixel);

	for (; count >= 2 * LANES; count -= 2 * LANES) {
#pragma GCC unroll 8
		for (int i = 0; i < 2 * LANES; i += 4, out += 4)
			vst1q_u32(out, four);
	}
	portable_fill(out, pixel, count);
}

static void tint(uint32_t *out, uint32_t pixel, int count)
{
	uint8x16_t alpha = vdupq_n_u8((uint8_t)(pixel >> 24));

#pragma GCC unroll 4
	for (; count >= 4; count -= 4, out += 4)
		vst1q_u32(out, mix_pixels(vld1q_u32(out), vdupq_n_u32(pixel), alpha));
	portable_tint(out, pixel, count);
}

/* Matches pixel_mix(), in place. */
static inline void mix_planes(uint32_t *out, uint8x16x4_t over, uint8x16_t alpha)
{
	uint8x16x4_t under = load_planes(out);

	under.val[BLUE] = mix_bytes(under.val[BLUE], over.val[BLUE], alpha);
	under.val[GREEN] = mix_bytes(under.val[GREEN], over.val[GREEN], alpha);
	under.val[RED] = mix_bytes(under.val[RED], over.val[RED], alpha);
	under.val[ALPHA] = mix_bytes(under.val[ALPHA], vdupq_n_u8(255), alpha);
	store_planes(out, under);
}

static void stencil(uint32_t *out, const uint8_t *coverage, uint32_t pixel, int count)
{
	uint8x16x4_t over = { { vdupq_n_u8((uint8_t)pixel), vdupq_n_u8((uint8_t)(pixel >> 8)),
				vdupq_n_u8((uint8_t)(pixel >> 16)),
				vdupq_n_u8((uint8_t)(pixel >> 24)) } };

	for (; count >= LANES; count -= LANES, out += LANES, coverage += LANES) {
		uint8x16_t alpha = mix_bytes(vdupq_n_u8(0), over.val[ALPHA], vld1q_u8(coverage));

		if (is_zero(vmvnq_u8(alpha)))
			store_planes(out, over);
		else if (!is_zero(alpha))
			mix_planes(out, over, alpha);
	}
	/* The rows of a glyph are short. */
	if (count >= LANES / 2) {
		uint8x8_t alpha =
			mix_half(vdup_n_u8(0), vget_low_u8(over.val[ALPHA]), vld1_u8(coverage));
		uint8x8x4_t under = vld4_u8((const uint8_t *)out);

		under.val[BLUE] = mix_half(under.val[BLUE], vget_low_u8(over.val[BLUE]), alpha);
		under.val[GREEN] = mix_half(under.val[GREEN], vget_low_u8(over.val[GREEN]), alpha);
		under.val[RED] = mix_half(under.val[RED], vget_low_u8(over.val[RED]), alpha);
		under.val[ALPHA] = mix_half(under.val[ALPHA], vdup_n_u8(255), alpha);
		vst4_u8((uint8_t *)out, under);
	}
	portable_stencil(out + (count & LANES / 2), coverage + (count & LANES / 2), pixel,
			 count % (LANES / 2));
}

/* Takes four cells, and leaves the running sum in every lane of `carry`. */
static inline int16x4_t take_cells(uint32_t *cells, uint32x4_t *carry, int32x4_t up, int32x4_t down)
{
	uint32x4_t zero = vdupq_n_u32(0), sums = vld1q_u32(cells);

	vst1q_u32(cells, zero);
	sums += vextq_u32(zero, sums, 3);
	sums += vextq_u32(zero, sums, 2) + *carry;
	*carry = vdupq_lane_u32(vget_high_u32(sums), 1);
	return vqmovn_s32(vshlq_s32(vreinterpretq_s32_u32(vshlq_u32(sums, up)), down));
}

static uint32_t cover(uint8_t *coverage, uint32_t *cells, uint32_t sum, int wrap, int count)
{
	int32x4_t up = vdupq_n_s32(wrap), down = vdupq_n_s32(SHARE_BITS - CELL_BITS - wrap);
	uint32x4_t carry = vdupq_n_u32(sum);

#pragma GCC unroll 2
	for (int i = 0; i < count; i += 8) {
		int16x4_t low = take_cells(cells + i, &carry, up, down);
		int16x8_t shares =
			vqabsq_s16(vcombine_s16(low, take_cells(cells + i + 4, &carry, up, down)));

		vst1_u8(coverage + i,
			vqmovun_s16(vqrdmulhq_n_s16(shares, 255 << (15 - SHARE_BITS))));
	}
	return vgetq_lane_u32(carry, 0);
}

static uint32_t paint_edge(const struct cell_tile *tile, const void *context, uint32_t sum,
			   int from, int to, int y)
{
	(void)context;
	return cover_and_stencil(cover, stencil, tile, sum, from, to, y);
}

DEFINE_SWEEP(paint_edge, fill, tint)

static void copy(uint32_t *out, const uint32_t *in, int count)
{
	for (; count >= 8; count -= 8, out += 8, in += 8) {
		uint32x4_t first = vld1q_u32(in), second = vld1q_u32(in + 4);

		vst1q_u32(out, opaque(first));
		vst1q_u32(out + 4, opaque(second));
	}
	portable_copy(out, in, count);
}

static void reverse(uint32_t *out, const uint32_t *in, int count)
{
	int i = 0;

	for (; i + 8 <= count; i += 8) {
		uint32x4_t first = vrev64q_u32(vld1q_u32(in - i - 3));
		uint32x4_t second = vrev64q_u32(vld1q_u32(in - i - 7));

		vst1q_u32(out + i, vextq_u32(first, first, 2));
		vst1q_u32(out + i + 4, vextq_u32(second, second, 2));
	}
	if (i < count)
		portable_reverse(out + i, in - i, count - i);
}

static inline uint8x8_t fade(uint8x8_t alpha, uint32_t opacity)
{
	return vqmovun_s16(
		vqrdmulhq_n_s16(vreinterpretq_s16_u16(vmovl_u8(alpha)), (int16_t)opacity));
}

static inline uint8x16_t faded(uint8x16_t alpha, uint32_t opacity)
{
	return opacity < OPACITY_FULL ? vcombine_u8(fade(vget_low_u8(alpha), opacity),
						    fade(vget_high_u8(alpha), opacity))
				      : alpha;
}

/* The first pixel decides most vectors, which saves testing the others. */
static inline bool are_all(uint8x16_t alphas, uint32_t first, uint8_t alpha)
{
	return first >> 24 == alpha && is_zero(alphas ^ vdupq_n_u8(alpha));
}

static ALWAYS_INLINE void blend_planes(uint32_t *out, const uint32_t *in, uint32_t opacity,
				       int count)
{
	for (const uint32_t *end = in + count; in < end; out += LANES, in += LANES) {
		uint8x16x4_t over = load_planes(in);

		fetch_ahead(in);
		if (opacity == OPACITY_FULL && are_all(over.val[ALPHA], *in, 255))
			store_planes(out, over);
		else if (!are_all(over.val[ALPHA], *in, 0))
			mix_planes(out, over, faded(over.val[ALPHA], opacity));
	}
}

static void blend(uint32_t *out, const uint32_t *in, uint32_t opacity, int count)
{
	int whole = count & -LANES;

	if (opacity < OPACITY_FULL)
		blend_planes(out, in, opacity, whole);
	else
		blend_planes(out, in, OPACITY_FULL, whole);
	portable_blend(out + whole, in + whole, opacity, count - whole);
}

static void mix(uint32_t *out, const uint32_t *under, const uint32_t *over, uint32_t alpha,
		int count)
{
	uint8x16_t alphas = vdupq_n_u8((uint8_t)alpha);

#pragma GCC unroll 4
	for (; count >= 4; count -= 4, out += 4, under += 4, over += 4)
		vst1q_u32(out, mix_pixels(vld1q_u32(under), vld1q_u32(over), alphas));
	portable_mix(out, under, over, alpha, count);
}

static void drop(uint32_t *out, const uint32_t *in, const struct pixel_test *test, int count)
{
	uint32x4_t before = vdupq_n_u32(test->set_before), after = vdupq_n_u32(test->set_after);
	uint32x4_t key = vdupq_n_u32(test->key), min = vdupq_n_u32((uint32_t)test->alpha_min);
	uint32x4_t below = vdupq_n_u32((uint32_t)test->alpha_below);

	for (; count >= 4; count -= 4, out += 4, in += 4) {
		uint32x4_t pixels = vld1q_u32(in) | before, alphas = vshrq_n_u32(pixels, 24);
		uint32x4_t kept = vcgeq_u32(alphas, min) & vcltq_u32(alphas, below);

		vst1q_u32(out, (pixels | after) & kept & ~vceqq_u32(pixels & RGB_MASK, key));
	}
	portable_drop(out, in, test, count);
}

static bool alpha_is(const uint32_t *in, uint32_t alpha, int count)
{
	for (; count >= LANES; count -= LANES, in += LANES)
		if (!is_zero(load_planes(in).val[ALPHA] ^ vdupq_n_u8((uint8_t)alpha)))
			return false;
	return portable_alpha_is(in, alpha, count);
}

static inline uint8x16x4_t spread_thresholds(const uint32_t thresholds[8])
{
	uint32_t repeated[LANES];

	for (int i = 0; i < LANES; i += 4)
		vst1q_u32(repeated + i, vld1q_u32(thresholds + i % 8));
	return load_planes(repeated);
}

/* Each shift-and-insert keeps the top bits of one channel and puts the next below them. */
static ALWAYS_INLINE void store_565(uint16_t *out, uint8x16_t red, uint8x16_t green,
				    uint8x16_t blue, uint8x16x4_t added)
{
	uint8x16x2_t halves;

	red = red - vshrq_n_u8(red, 5) + added.val[RED];
	green = green - vshrq_n_u8(green, 6) + added.val[GREEN];
	blue = blue - vshrq_n_u8(blue, 5) + added.val[BLUE];
	halves.val[0] = vsriq_n_u8(vshlq_n_u8(green, 3), blue, 3);
	halves.val[1] = vsriq_n_u8(red, green, 5);
	vst2q_u8((uint8_t *)out, halves);
}

static ALWAYS_INLINE uint8x16x4_t load_565(const uint16_t *in)
{
	uint8x16x2_t halves = vld2q_u8((const uint8_t *)in);
	uint8x16_t red = halves.val[1], blue = vshlq_n_u8(halves.val[0], 3);
	uint8x16_t green = vsriq_n_u8(vshlq_n_u8(red, 5), halves.val[0], 3);

	return (uint8x16x4_t){ { vsriq_n_u8(blue, blue, 5), vsriq_n_u8(green, green, 6),
				 vsriq_n_u8(red, red, 5), vdupq_n_u8(255) } };
}

static void pack_565(uint16_t *out, const uint32_t *in, const uint32_t thresholds[8], int count)
{
	uint8x16x4_t added = spread_thresholds(thresholds);

	for (; count >= LANES; count -= LANES, out += LANES, in += LANES) {
		uint8x16x4_t planes = load_planes(in);

		store_565(out, planes.val[RED], planes.val[GREEN], planes.val[BLUE], added);
	}
	portable_pack_565(out, in, thresholds, count);
}

static void unpack_565(uint32_t *out, const uint16_t *in, int count)
{
	for (; count >= LANES; count -= LANES, out += LANES, in += LANES)
		store_planes(out, load_565(in));
	portable_unpack_565(out, in, count);
}

static void blend_565(uint16_t *out, const uint32_t *in, uint32_t opacity,
		      const uint32_t thresholds[8], int count)
{
	uint8x16x4_t added = spread_thresholds(thresholds);

	for (; count >= LANES; count -= LANES, out += LANES, in += LANES) {
		uint8x16x4_t over = load_planes(in);
		uint8x16_t red = over.val[RED], green = over.val[GREEN], blue = over.val[BLUE];

		if (are_all(over.val[ALPHA], *in, 0))
			continue;
		if (opacity < OPACITY_FULL || !are_all(over.val[ALPHA], *in, 255)) {
			uint8x16_t alpha = faded(over.val[ALPHA], opacity);
			uint8x16x4_t under = load_565(out);

			red = mix_bytes(under.val[RED], red, alpha);
			green = mix_bytes(under.val[GREEN], green, alpha);
			blue = mix_bytes(under.val[BLUE], blue, alpha);
		}
		store_565(out, red, green, blue, added);
	}
	if (count)
		portable_blend_565(out, in, opacity, thresholds, count);
}

static inline void transpose_block(uint32_t *out, ptrdiff_t out_pitch, const uint32_t *in,
				   ptrdiff_t in_pitch)
{
	uint32x4x2_t even = vzipq_u32(vld1q_u32(in), vld1q_u32(in + 2 * in_pitch));
	uint32x4x2_t odd = vzipq_u32(vld1q_u32(in + in_pitch), vld1q_u32(in + 3 * in_pitch));
	uint32x4x2_t upper = vzipq_u32(even.val[0], odd.val[0]),
		     lower = vzipq_u32(even.val[1], odd.val[1]);

	vst1q_u32(out, upper.val[0]);
	vst1q_u32(out + out_pitch, upper.val[1]);
	vst1q_u32(out + 2 * out_pitch, lower.val[0]);
	vst1q_u32(out + 3 * out_pitch, lower.val[1]);
}

static void transpose(uint32_t *out, ptrdiff_t out_pitch, const uint32_t *in, ptrdiff_t in_pitch,
		      int width, int height)
{
	transpose_in_blocks(transpose_block, out, out_pitch, in, in_pitch, width, height);
}

static void gather(uint32_t *out, const uint32_t *in, const int *columns, int count)
{
	for (; count >= 4; count -= 4, out += 4, columns += 4) {
		uint32x4_t pixels = { in[columns[0]], in[columns[1]], in[columns[2]],
				      in[columns[3]] };

		vst1q_u32(out, pixels);
	}
	portable_gather(out, in, columns, count);
}

/* Loads the neighbouring pixels at each of two columns. */
static inline uint32x4_t load_pairs(const uint32_t *in, const int *columns)
{
	return vcombine_u32(vld1_u32(in + columns[0]), vld1_u32(in + columns[1]));
}

static void stretch(uint32_t *out, const uint32_t *in, const int *columns, const uint32_t *shares,
		    int count)
{
	for (; count >= 4; count -= 4, out += 4, columns += 4, shares += 4) {
		uint32x4x2_t sides =
			vuzpq_u32(load_pairs(in, columns), load_pairs(in, columns + 2));
		uint32x4_t alphas = vmulq_n_u32(vshrq_n_u32(vld1q_u32(shares), 24), 0x01010101);

		vst1q_u32(out, opaque(mix_pixels(sides.val[0], sides.val[1],
						 vreinterpretq_u8_u32(alphas))));
	}
	portable_stretch(out, in, columns, shares, count);
}

static inline void weigh_pixel(float *sums, uint16x4_t channels, float weight, bool by_alpha,
			       bool add)
{
	float32x4_t term = vcvtq_f32_u32(vmovl_u16(channels)), factor = vdupq_n_f32(weight);

	if (by_alpha) {
		factor = vmulq_lane_f32(factor, vget_high_f32(term), 1);
		term = vsetq_lane_f32(1, term, ALPHA);
	}
	term = vmulq_f32(term, factor);
	vst1q_f32(sums, add ? vaddq_f32(vld1q_f32(sums), term) : term);
}

static void weigh(float *sums, const uint32_t *in, float weight, bool by_alpha, bool add, int count)
{
	for (; count >= 2; count -= 2, in += 2, sums += 8) {
		uint16x8_t pair = vmovl_u8(vld1_u8((const uint8_t *)in));

		weigh_pixel(sums, vget_low_u16(pair), weight, by_alpha, add);
		weigh_pixel(sums + 4, vget_high_u16(pair), weight, by_alpha, add);
	}
	portable_weigh(sums, in, weight, by_alpha, add, count);
}

static void resolve(uint32_t *out, const float *sums, const struct filter *filter, bool by_alpha,
		    int count)
{
	const float *weights = filter->weights;
	uint32x2_t set = vdup_n_u32(by_alpha ? 0 : ALPHA_MASK);
	int taps = filter->taps;

	for (int i = 0; i < count; i++, weights += taps) {
		const float *in = sums + 4 * filter->first[i];
		float32x4_t sum = vdupq_n_f32(0);
		uint16x4_t words;

		for (int tap = 0; tap < taps; tap++)
			sum = vaddq_f32(sum, vmulq_n_f32(vld1q_f32(in + 4 * tap), weights[tap]));
		if (by_alpha)
			sum = vmulq_f32(sum, vsetq_lane_f32(1, vdupq_n_f32(unweighting(sum[ALPHA])),
							    ALPHA));
		words = vmovn_u32(vcvtq_u32_f32(vaddq_f32(sum, vdupq_n_f32(0.5F))));
		vst1_lane_u32(out + i,
			      vreinterpret_u32_u8(vqmovn_u16(vcombine_u16(words, words))) | set, 0);
	}
}

static inline int16x8_t weighed(uint8x8_t pair, int16_t weight)
{
	return vqdmulhq_n_s16(vreinterpretq_s16_u16(vshll_n_u8(pair, SUM_BITS)), weight);
}

static ALWAYS_INLINE void fold_rows(int16_t *restrict sums, const uint32_t *in, ptrdiff_t pitch,
				    const int16_t *restrict weights, int rows, bool add, int count)
{
	for (; count >= 8; count -= 8, in += 8, sums += 32) {
		int16x8_t a = vdupq_n_s16(0), b = a, c = a, d = a;

		if (add) {
			a = vld1q_s16(sums), b = vld1q_s16(sums + 8);
			c = vld1q_s16(sums + 16), d = vld1q_s16(sums + 24);
		}
#pragma GCC unroll 4
		for (int row = 0; row < rows; row++) {
			const uint8_t *bytes = (const uint8_t *)(in + row * pitch);
			uint8x16_t first = vld1q_u8(bytes), second = vld1q_u8(bytes + 16);

			a += weighed(vget_low_u8(first), weights[row]);
			b += weighed(vget_high_u8(first), weights[row]);
			c += weighed(vget_low_u8(second), weights[row]);
			d += weighed(vget_high_u8(second), weights[row]);
		}
		vst1q_s16(sums, a), vst1q_s16(sums + 8, b);
		vst1q_s16(sums + 16, c), vst1q_s16(sums + 24, d);
	}
	if (count)
		portable_fold(sums, in, pitch, weights, rows, add, count);
}

static void fold(int16_t *sums, const uint32_t *in, ptrdiff_t pitch, const int16_t *weights,
		 int rows, bool add, int count)
{
	if (rows == 3 && !add)
		fold_rows(sums, in, pitch, weights, 3, false, count);
	else if (rows == 4 && !add)
		fold_rows(sums, in, pitch, weights, 4, false, count);
	else
		fold_rows(sums, in, pitch, weights, rows, add, count);
}

/* The two halves of the result are still to be added. */
static ALWAYS_INLINE int16x8_t sum_taps(const int16_t *in, const int16_t *weights, int taps)
{
	int16x8_t sum = vqdmulhq_s16(vld1q_s16(in), vld1q_s16(weights));

	for (int at = 8; at < 4 * taps; at += 8)
		sum += vqdmulhq_s16(vld1q_s16(in + at), vld1q_s16(weights + at));
	return sum;
}

static ALWAYS_INLINE uint8x8_t average_pair(const int16_t *sums, const int *first,
					    const int16_t *weights, int taps)
{
	int16x8_t a = sum_taps(sums + 4 * (ptrdiff_t)first[0], weights, taps);
	int16x8_t b = sum_taps(sums + 4 * (ptrdiff_t)first[1], weights + 4 * taps, taps);

	return vqrshrun_n_s16(vcombine_s16(vget_low_s16(a), vget_low_s16(b)) +
				      vcombine_s16(vget_high_s16(a), vget_high_s16(b)),
			      SUM_BITS);
}

static ALWAYS_INLINE void average_fours(uint32_t *out, const int16_t *sums, const int *first,
					const int16_t *weights, int taps, int count)
{
	for (; count >= 4; count -= 4, out += 4, first += 4, weights += 16 * taps)
		vst1q_u32(out, opaque(vreinterpretq_u32_u8(vcombine_u8(
				       average_pair(sums, first, weights, taps),
				       average_pair(sums, first + 2, weights + 8 * taps, taps)))));
}

/* Four taps serve for shrinking to a third. */
static void average(uint32_t *out, const int16_t *sums, const struct whole_filter *filter,
		    int count)
{
	struct whole_filter rest = filter_from(filter, count & ~3);

	if (filter->taps == 4)
		average_fours(out, sums, filter->first, filter->weights, 4, count);
	else
		average_fours(out, sums, filter->first, filter->weights, filter->taps, count);
	portable_average(out + (count & ~3), sums, &rest, count & 3);
}

const struct kernels neon_kernels = {
	.name = "neon",
	.fill = fill,
	.tint = tint,
	.stencil = stencil,
	.cover = cover,
	.sweep = sweep,
	.accumulate = plain_accumulate,
	.copy = copy,
	.move = portable_move,
	.reverse = reverse,
	.blend = blend,
	.blend_565 = blend_565,
	.mix = mix,
	.drop = drop,
	.alpha_is = alpha_is,
	.pack_565 = pack_565,
	.unpack_565 = unpack_565,
	.transpose = transpose,
	.gather = gather,
	.stretch = stretch,
	.weigh = weigh,
	.resolve = resolve,
	.fold = fold,
	.average = average,
	PLAIN_KERNELS,
	.place = neon_place,
	.ramp = neon_ramp,
	.fade = plain_fade,
};
#endif
