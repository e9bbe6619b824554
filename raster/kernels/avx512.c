// SPDX-License-Identifier: MIT
/*
 * AVX-512 forms of the few kernels that gain from sixteen pixels at a time.
 *
 * A mask replaces a loop's tail, and keeps clear pixels from being read or written.
 */
#include "raster/kernels/accumulate.h"
#include "raster/kernels/kernels.h"
#include "raster/kernels/shading.h"
#include "raster/kernels/sweep.h"

#ifdef __x86_64__
#include <immintrin.h>

#define LANES 16
#define ALL   0xffff

static inline __m512i splat(uint32_t value)
{
	return _mm512_set1_epi32((int)value);
}

/* The count is from 0 to 255. */
static inline __mmask16 first_lanes(int count)
{
	return (__mmask16)_bzhi_u32(ALL, (unsigned)count);
}

/* The pixels up to the next cache line, so that no later vector lies across two. */
static inline int to_next_line(const uint32_t *out, int count)
{
	return MIN((int)(-(uintptr_t)out / sizeof(*out) % LANES), count);
}

/* As in avx2.c: the byte pairs (alpha, 255 - alpha), in the order that unpacking gives. */
struct weights {
	__m512i low, high;
};

static inline struct weights weights_from(__m512i alphas, char at)
{
	__m512i low = _mm512_add_epi8(_mm512_setr4_epi32(0, 0, 0x04040404, 0x04040404),
				      _mm512_set1_epi8(at));
	__m512i high = _mm512_add_epi8(low, _mm512_set1_epi8(8)), invert = splat(0xff00ff00);

	return (struct weights){ _mm512_shuffle_epi8(alphas, low) ^ invert,
				 _mm512_shuffle_epi8(alphas, high) ^ invert };
}

static inline __m512i mix_words(__m512i pairs, __m512i weights)
{
	return _mm512_mulhi_epu16(_mm512_maddubs_epi16(weights, pairs) ^ splat(0x80008000),
				  _mm512_set1_epi16(257));
}

/* Matches pixel_mix(). */
static inline __m512i mix_pixels(__m512i under, __m512i over, struct weights weights)
{
	under ^= splat(0x80808080);
	over = (over | splat(ALPHA_MASK)) ^ splat(0x80808080);
	return _mm512_packus_epi16(mix_words(_mm512_unpacklo_epi8(over, under), weights.low),
				   mix_words(_mm512_unpackhi_epi8(over, under), weights.high));
}

static inline void mix_into(uint32_t *out, __mmask16 lanes, __m512i over, struct weights weights)
{
	_mm512_mask_storeu_epi32(out, lanes,
				 mix_pixels(_mm512_maskz_loadu_epi32(lanes, out), over, weights));
}

static ALWAYS_INLINE void tint_lanes(uint32_t *out, uint32_t pixel, int count)
{
	struct weights weights = weights_from(splat(pixel), 3);

	for (; count >= LANES; count -= LANES, out += LANES) {
		fetch_within(out, count);
		mix_into(out, ALL, splat(pixel), weights);
	}
	if (count)
		mix_into(out, first_lanes(count), splat(pixel), weights);
}

static void tint(uint32_t *out, uint32_t pixel, int count)
{
	int head = to_next_line(out, count);

	tint_lanes(out, pixel, head);
	tint_lanes(out + head, pixel, count - head);
}

static inline void fill_lanes(uint32_t *out, uint32_t pixel, int count)
{
	for (; count > 0; count -= LANES, out += LANES)
		_mm512_mask_storeu_epi32(out, first_lanes(MIN(count, LANES)), splat(pixel));
}

static ALWAYS_INLINE void blend_lanes(uint32_t *out, const uint32_t *in, uint32_t opacity,
				      __mmask16 lanes)
{
	__m512i over = _mm512_maskz_loadu_epi32(lanes, in);
	__mmask16 shows = _mm512_test_epi32_mask(over, splat(ALPHA_MASK));

	if (!shows)
		return;
	if (opacity < OPACITY_FULL)
		mix_into(out, lanes, over,
			 weights_from(
				 _mm512_mulhrs_epi16(_mm512_srli_epi32(over, 24), splat(opacity)),
				 0));
	else if (_mm512_cmpge_epu32_mask(over, splat(ALPHA_MASK)) == lanes)
		_mm512_mask_storeu_epi32(out, lanes, over);
	else
		mix_into(out, lanes, over, weights_from(over, 3));
}

static ALWAYS_INLINE void blend_by(uint32_t *out, const uint32_t *in, uint32_t opacity, int count)
{
	for (; count >= LANES; count -= LANES, out += LANES, in += LANES) {
		fetch_within(in, count);
		fetch_within(out, count);
		blend_lanes(out, in, opacity, ALL);
	}
	if (count)
		blend_lanes(out, in, opacity, first_lanes(count));
}

static void blend(uint32_t *out, const uint32_t *in, uint32_t opacity, int count)
{
	if (opacity < OPACITY_FULL)
		blend_by(out, in, opacity, count);
	else
		blend_by(out, in, OPACITY_FULL, count);
}

/* These CPUs keep so many loads in flight that prefetching later rows gains nothing. */
static void blend_rows(uint32_t *out, ptrdiff_t out_pitch, const uint32_t *in, ptrdiff_t in_pitch,
		       int width, int height)
{
	int whole = width & -LANES;

	for (int y = 0; y < height; y++)
		for (int x = 0; x < whole; x += LANES)
			blend_lanes(out + y * out_pitch + x, in + y * in_pitch + x, OPACITY_FULL,
				    ALL);
	for (int y = 0; whole < width && y < height; y++)
		blend_lanes(out + y * out_pitch + whole, in + y * in_pitch + whole, OPACITY_FULL,
			    first_lanes(width - whole));
}

static inline __m512i running_sums(__m512i cells)
{
	__m512i zero = _mm512_setzero_si512();

	cells = _mm512_add_epi32(cells, _mm512_alignr_epi32(cells, zero, 15));
	cells = _mm512_add_epi32(cells, _mm512_alignr_epi32(cells, zero, 14));
	cells = _mm512_add_epi32(cells, _mm512_alignr_epi32(cells, zero, 12));
	return _mm512_add_epi32(cells, _mm512_alignr_epi32(cells, zero, 8));
}

/* Matches cell_coverage() and then alpha_covered(). */
static inline __m512i alphas_of(__m512i sums, int wrap, uint32_t alpha)
{
	__m512i shares = _mm512_srav_epi32(_mm512_sllv_epi32(sums, splat((uint32_t)wrap)),
					   splat((uint32_t)wrap + CELL_BITS - SHARE_BITS));

	shares = _mm512_min_epi32(_mm512_abs_epi32(shares), splat(1 << SHARE_BITS));
	shares = _mm512_mulhrs_epi16(shares, splat(255 << (15 - SHARE_BITS)));
	return _mm512_mulhi_epu16(
		_mm512_add_epi16(_mm512_mullo_epi16(shares, splat(alpha)), splat(128)), splat(257));
}

static inline uint32_t paint_edge(const struct cell_tile *tile, const void *context, uint32_t sum,
				  int from, int to, int y)
{
	uint32_t *cells = tile->cells + y * tile->pitch;
	__m512i carry = splat(sum);

	(void)context;
	for (int x = from; x < to; x += LANES) {
		__m512i sums = running_sums(_mm512_load_si512(cells + x));
		__m512i alphas =
			alphas_of(_mm512_add_epi32(sums, carry), tile->wrap, tile->color >> 24);
		struct weights weights = weights_from(alphas, 0);

		_mm512_store_si512(cells + x, splat(0));
		carry = _mm512_add_epi32(carry, _mm512_permutexvar_epi32(splat(LANES - 1), sums));
		if (x + LANES <= tile->width)
			mix_into(tile_pixel(tile, x, y), ALL, splat(tile->color), weights);
		else if (x < tile->width)
			mix_into(tile_pixel(tile, x, y), first_lanes(tile->width - x),
				 splat(tile->color), weights);
	}
	return (uint32_t)_mm_cvtsi128_si32(_mm512_castsi512_si128(carry));
}

DEFINE_SWEEP(paint_edge, fill_lanes, tint_lanes)

const struct kernels avx512_kernels = {
	.name = "avx512",
	.tint = tint,
	.sweep = sweep,
	.accumulate = plain_accumulate,
	.blend = blend,
	.blend_rows = blend_rows,
	SHADING_KERNELS,
};
#endif
