// SPDX-License-Identifier: MIT
/* SSE2 kernels, four pixels at a time. Every x86-64 CPU runs them. */
#include "raster/kernels/kernels.h"
#include "raster/kernels/sweep.h"

#ifdef __x86_64__
#include <emmintrin.h>

#define LANES 4

static inline __m128i load(const void *from)
{
	return _mm_loadu_si128(from);
}

static inline void store(void *to, __m128i pixels)
{
	_mm_storeu_si128(to, pixels);
}

static inline __m128i splat(uint32_t value)
{
	return _mm_set1_epi32((int)value);
}

static inline __m128i opaque(__m128i pixels)
{
	return pixels | splat(ALPHA_MASK);
}

static inline bool alphas_are(__m128i pixels, __m128i alpha)
{
	return (_mm_movemask_epi8(_mm_cmpeq_epi8(pixels, alpha)) & 0x8888) == 0x8888;
}

/* Channels have 16 bits. The high half of (sum + 128) * 257 is sum / 255, rounded. */
static inline __m128i mix_words(__m128i under, __m128i over, __m128i alpha)
{
	__m128i sum = _mm_add_epi16(_mm_mullo_epi16(over, alpha),
				    _mm_mullo_epi16(under, alpha ^ _mm_set1_epi16(255)));

	return _mm_mulhi_epu16(_mm_add_epi16(sum, _mm_set1_epi16(128)), _mm_set1_epi16(257));
}

/* Matches pixel_mix(), with an alpha in each 32-bit lane. */
static inline __m128i mix_pixels(__m128i under, __m128i over, __m128i alphas)
{
	__m128i even = splat(0x00ff00ff), alpha = alphas | _mm_slli_epi32(alphas, 16);
	__m128i green_top =
		mix_words(_mm_srli_epi16(under, 8), _mm_srli_epi16(opaque(over), 8), alpha);

	return mix_words(under & even, over & even, alpha) | _mm_slli_epi16(green_top, 8);
}

static void fill(uint32_t *out, uint32_t pixel, int count)
{
	for (; count >= 2 * LANES; count -= 2 * LANES, out += 2 * LANES) {
		store(out, splat(pixel));
		store(out + LANES, splat(pixel));
	}
	portable_fill(out, pixel, count);
}

static void tint(uint32_t *out, uint32_t pixel, int count)
{
	for (; count >= LANES; count -= LANES, out += LANES)
		store(out, mix_pixels(load(out), splat(pixel), splat(pixel >> 24)));
	portable_tint(out, pixel, count);
}

static void stencil(uint32_t *out, const uint8_t *coverage, uint32_t pixel, int count)
{
	const __m128i zero = _mm_setzero_si128();

	for (; count >= LANES; count -= LANES, out += LANES, coverage += LANES) {
		__m128i bytes = _mm_loadu_si32(coverage);
		__m128i shares = _mm_unpacklo_epi16(_mm_unpacklo_epi8(bytes, zero), zero);
		int four = _mm_cvtsi128_si32(bytes);

		if (four == -1 && pixel >= ALPHA_MASK)
			store(out, splat(pixel));
		else if (four)
			store(out, mix_pixels(load(out), splat(pixel),
					      mix_words(zero, splat(pixel >> 24), shares)));
	}
	portable_stencil(out, coverage, pixel, count);
}

/* Takes four cells, and leaves the running sum in every lane of `carry`. */
static inline __m128i take_cells(uint32_t *cells, __m128i *carry, int wrap)
{
	__m128i sums = load(cells);

	store(cells, splat(0));
	sums = _mm_add_epi32(sums, _mm_slli_si128(sums, 4));
	sums = _mm_add_epi32(_mm_add_epi32(sums, _mm_slli_si128(sums, 8)), *carry);
	*carry = _mm_shuffle_epi32(sums, _MM_SHUFFLE(3, 3, 3, 3));
	return _mm_srai_epi32(_mm_slli_epi32(sums, wrap), wrap + CELL_BITS - SHARE_BITS);
}

/* The product keeps one bit after the point, for the average to round by. */
static uint32_t cover(uint8_t *coverage, uint32_t *cells, uint32_t sum, int wrap, int count)
{
	__m128i carry = splat(sum);

	for (int i = 0; i < count; i += 2 * LANES) {
		__m128i low = take_cells(cells + i, &carry, wrap);
		__m128i shares = _mm_packs_epi32(low, take_cells(cells + i + LANES, &carry, wrap));

		shares = _mm_max_epi16(shares, _mm_subs_epi16(splat(0), shares));
		shares = _mm_avg_epu16(
			_mm_mulhi_epu16(shares, _mm_set1_epi16(255 << (17 - SHARE_BITS))),
			splat(0));
		_mm_storeu_si64(coverage + i, _mm_packus_epi16(shares, shares));
	}
	return (uint32_t)_mm_cvtsi128_si32(carry);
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
	for (; count >= LANES; count -= LANES, out += LANES, in += LANES)
		store(out, opaque(load(in)));
	portable_copy(out, in, count);
}

static void reverse(uint32_t *out, const uint32_t *in, int count)
{
	int i = 0;

	for (; i + LANES <= count; i += LANES)
		store(out + i, _mm_shuffle_epi32(load(in - i - 3), _MM_SHUFFLE(0, 1, 2, 3)));
	if (i < count)
		portable_reverse(out + i, in - i, count - i);
}

static inline __m128i fade(__m128i alphas, uint32_t opacity)
{
	return _mm_srli_epi32(
		_mm_add_epi32(_mm_madd_epi16(alphas, splat(opacity)), splat(OPACITY_FULL / 2)),
		OPACITY_BITS);
}

static void blend(uint32_t *out, const uint32_t *in, uint32_t opacity, int count)
{
	for (; count >= LANES; count -= LANES, out += LANES, in += LANES) {
		__m128i over = load(in), alphas = _mm_srli_epi32(over, 24);

		fetch_ahead(in);
		if (alphas_are(over, splat(0)))
			continue;
		fetch_within(out, count);
		if (opacity < OPACITY_FULL)
			store(out, mix_pixels(load(out), over, fade(alphas, opacity)));
		else if (alphas_are(over, splat(ALPHA_MASK)))
			store(out, over);
		else
			store(out, mix_pixels(load(out), over, alphas));
	}
	portable_blend(out, in, opacity, count);
}

static void mix(uint32_t *out, const uint32_t *under, const uint32_t *over, uint32_t alpha,
		int count)
{
	int i = 0;

	for (; i + LANES <= count; i += LANES)
		store(out + i, mix_pixels(load(under + i), load(over + i), splat(alpha)));
	portable_mix(out + i, under + i, over + i, alpha, count - i);
}

static void drop(uint32_t *out, const uint32_t *in, const struct pixel_test *test, int count)
{
	const struct pixel_test by = *test;

	for (; count >= LANES; count -= LANES, out += LANES, in += LANES) {
		__m128i pixels = load(in) | splat(by.set_before),
			alphas = _mm_srli_epi32(pixels, 24);
		__m128i dropped = _mm_cmpeq_epi32(pixels & splat(RGB_MASK), splat(by.key)) |
				  _mm_cmplt_epi32(alphas, _mm_set1_epi32(by.alpha_min));
		__m128i below = _mm_cmplt_epi32(alphas, _mm_set1_epi32(by.alpha_below));

		store(out, (pixels | splat(by.set_after)) & below & ~dropped);
	}
	portable_drop(out, in, test, count);
}

static bool alpha_is(const uint32_t *in, uint32_t alpha, int count)
{
	for (; count >= LANES; count -= LANES, in += LANES)
		if (!alphas_are(load(in), splat(alpha << 24)))
			return false;
	return portable_alpha_is(in, alpha, count);
}

/* Sign-extends the pixels, because SSE2 packs only signed 32-bit lanes. */
static inline __m128i to_565(__m128i pixels, __m128i thresholds)
{
	__m128i repeated = (_mm_srli_epi32(pixels, 5) & splat(0x070007)) |
			   (_mm_srli_epi32(pixels, 6) & splat(0x000300));

	pixels = _mm_add_epi8(_mm_sub_epi8(pixels, repeated), thresholds);
	return _mm_srai_epi32(
		_mm_slli_epi32(_mm_madd_epi16(pixels & splat(0xf800f8), splat(0x20000004)) |
				       (pixels & splat(0x00fc00)),
			       11),
		16);
}

static void pack_565(uint16_t *out, const uint32_t *in, const uint32_t thresholds[8], int count)
{
	__m128i left = load(thresholds), right = load(thresholds + LANES);

	for (; count >= 2 * LANES; count -= 2 * LANES, out += 2 * LANES, in += 2 * LANES)
		store(out,
		      _mm_packs_epi32(to_565(load(in), left), to_565(load(in + LANES), right)));
	portable_pack_565(out, in, thresholds, count);
}

/* One multiplication moves a field into place and repeats its top bits below it. */
static void unpack_565(uint32_t *out, const uint16_t *in, int count)
{
	for (; count >= 2 * LANES; count -= 2 * LANES, out += 2 * LANES, in += 2 * LANES) {
		__m128i packed = load(in);
		__m128i blue = _mm_mulhi_epu16(_mm_slli_epi16(packed, 11), _mm_set1_epi16(0x0108));
		__m128i green =
			_mm_mulhi_epu16(packed & _mm_set1_epi16(0x07e0), _mm_set1_epi16(0x2080));
		__m128i red = _mm_mulhi_epu16(packed & splat(0xf800f800), _mm_set1_epi16(0x0108));
		__m128i low = blue | _mm_slli_epi16(green, 8), high = red | splat(0xff00ff00);

		store(out, _mm_unpacklo_epi16(low, high));
		store(out + LANES, _mm_unpackhi_epi16(low, high));
	}
	portable_unpack_565(out, in, count);
}

static inline void transpose_block(uint32_t *out, ptrdiff_t out_pitch, const uint32_t *in,
				   ptrdiff_t in_pitch)
{
	__m128 rows[4] = { (__m128)load(in), (__m128)load(in + in_pitch),
			   (__m128)load(in + 2 * in_pitch), (__m128)load(in + 3 * in_pitch) };

	_MM_TRANSPOSE4_PS(rows[0], rows[1], rows[2], rows[3]);
	store(out, (__m128i)rows[0]);
	store(out + out_pitch, (__m128i)rows[1]);
	store(out + 2 * out_pitch, (__m128i)rows[2]);
	store(out + 3 * out_pitch, (__m128i)rows[3]);
}

static void transpose(uint32_t *out, ptrdiff_t out_pitch, const uint32_t *in, ptrdiff_t in_pitch,
		      int width, int height)
{
	transpose_in_blocks(transpose_block, out, out_pitch, in, in_pitch, width, height);
}

/* Loads the neighbouring pixels at each of two columns. */
static inline __m128 load_pairs(const uint32_t *in, const int *columns)
{
	return _mm_loadh_pi((__m128)_mm_loadu_si64(in + columns[0]),
			    (const void *)(in + columns[1]));
}

static void stretch(uint32_t *out, const uint32_t *in, const int *columns, const uint32_t *shares,
		    int count)
{
	int i = 0;

	for (; i + LANES <= count; i += LANES) {
		__m128 a = load_pairs(in, columns + i), b = load_pairs(in, columns + i + 2);
		__m128i left = (__m128i)_mm_shuffle_ps(a, b, _MM_SHUFFLE(2, 0, 2, 0));
		__m128i right = (__m128i)_mm_shuffle_ps(a, b, _MM_SHUFFLE(3, 1, 3, 1));

		store(out + i,
		      opaque(mix_pixels(left, right, _mm_srli_epi32(load(shares + i), 24))));
	}
	portable_stretch(out + i, in, columns + i, shares + i, count - i);
}

static inline void weigh_pixel(float *sums, __m128i channels, __m128 factor, bool add)
{
	__m128 term = _mm_cvtepi32_ps(channels) * factor;

	_mm_storeu_ps(sums, add ? _mm_add_ps(_mm_loadu_ps(sums), term) : term);
}

static void weigh(float *sums, const uint32_t *in, float weight, bool by_alpha, bool add, int count)
{
	const __m128i zero = _mm_setzero_si128();

	for (; count >= LANES; count -= LANES, in += LANES, sums += 4 * LANES) {
		__m128i pixels = load(in), low, high;
		__m128 by = _mm_set1_ps(weight);

		if (by_alpha) {
			by *= _mm_cvtepi32_ps(_mm_srli_epi32(pixels, 24));
			pixels = (pixels & splat(RGB_MASK)) | splat(1 << 24);
		}
		low = _mm_unpacklo_epi8(pixels, zero);
		high = _mm_unpackhi_epi8(pixels, zero);
		weigh_pixel(sums, _mm_unpacklo_epi16(low, zero), _mm_set1_ps(by[0]), add);
		weigh_pixel(sums + 4, _mm_unpackhi_epi16(low, zero), _mm_set1_ps(by[1]), add);
		weigh_pixel(sums + 8, _mm_unpacklo_epi16(high, zero), _mm_set1_ps(by[2]), add);
		weigh_pixel(sums + 12, _mm_unpackhi_epi16(high, zero), _mm_set1_ps(by[3]), add);
	}
	portable_weigh(sums, in, weight, by_alpha, add, count);
}

static void resolve(uint32_t *out, const float *sums, const struct filter *filter, bool by_alpha,
		    int count)
{
	const struct filter by = *filter;
	const float *weight = by.weights;

	for (int i = 0; i < count; i++) {
		const float *in = sums + 4 * by.first[i];
		__m128 sum = _mm_setzero_ps();
		__m128i words;

		for (int tap = 0; tap < by.taps; tap++)
			sum += _mm_loadu_ps(in + 4 * tap) * *weight++;
		if (by_alpha) {
			float scale = unweighting(sum[3]);

			sum *= _mm_setr_ps(scale, scale, scale, 1);
		}
		words = _mm_packs_epi32(_mm_cvttps_epi32(sum + 0.5F), splat(0));
		out[i] = (uint32_t)_mm_cvtsi128_si32(_mm_packus_epi16(words, words)) |
			 (by_alpha ? 0 : ALPHA_MASK);
	}
}

static void fold(int16_t *sums, const uint32_t *in, ptrdiff_t pitch, const int16_t *weights,
		 int rows, bool add, int count)
{
	const __m128i zero = _mm_setzero_si128();

	for (; count >= LANES; count -= LANES, in += LANES, sums += 4 * LANES) {
		__m128i low = add ? load(sums) : zero, high = add ? load(sums + 8) : zero;

		for (int row = 0; row < rows; row++) {
			__m128i pixels = load(in + row * pitch), by = _mm_set1_epi16(weights[row]);

			low = _mm_add_epi16(low,
					    _mm_mulhi_epu16(_mm_unpacklo_epi8(zero, pixels), by));
			high = _mm_add_epi16(high,
					     _mm_mulhi_epu16(_mm_unpackhi_epi8(zero, pixels), by));
		}
		store(sums, low);
		store(sums + 8, high);
	}
	portable_fold(sums, in, pitch, weights, rows, add, count);
}

/* The even taps go in one half, and the odd ones in the other. */
static inline __m128i sum_taps(const int16_t *sums, const struct whole_filter *filter, int i)
{
	const int16_t *in = sums + 4 * filter->first[i];
	const int16_t *weights = filter->weights + 4 * filter->taps * i;
	__m128i sum = _mm_set1_epi16(1 << (SUM_BITS - 2));

	for (int at = 0; at < 4 * filter->taps; at += 8)
		sum = _mm_add_epi16(
			sum, _mm_mulhi_epu16(_mm_slli_epi16(load(in + at), 1), load(weights + at)));
	return sum;
}

static void average(uint32_t *out, const int16_t *sums, const struct whole_filter *filter,
		    int count)
{
	struct whole_filter by = *filter;
	int i = 0;

	for (; i + 2 <= count; i += 2) {
		__m128i a = sum_taps(sums, &by, i), b = sum_taps(sums, &by, i + 1);
		__m128i words = _mm_srli_epi16(
			_mm_add_epi16(_mm_unpacklo_epi64(a, b), _mm_unpackhi_epi64(a, b)),
			SUM_BITS);

		_mm_storeu_si64(out + i, opaque(_mm_packus_epi16(words, words)));
	}
	by = filter_from(filter, i);
	portable_average(out + i, sums, &by, count - i);
}

const struct kernels sse2_kernels = {
	.name = "sse2",
	.fill = fill,
	.tint = tint,
	.stencil = stencil,
	.cover = cover,
	.sweep = sweep,
	.copy = copy,
	.move = portable_move,
	.reverse = reverse,
	.blend = blend,
	.mix = mix,
	.drop = drop,
	.alpha_is = alpha_is,
	.pack_565 = pack_565,
	.unpack_565 = unpack_565,
	.transpose = transpose,
	.gather = portable_gather, /* SSE2 has no variable shuffle. */
	.stretch = stretch,
	.weigh = weigh,
	.resolve = resolve,
	.fold = fold,
	.average = average,
};
#endif
