// SPDX-License-Identifier: MIT
/* AVX2 kernels, eight pixels at a time. */
#include "raster/kernels/accumulate.h"
#include "raster/kernels/kernels.h"
#include "raster/kernels/plain.h"
#include "raster/kernels/shading.h"
#include "raster/kernels/sweep.h"

#ifdef __x86_64__
#include <immintrin.h>

#define LANES 8
/* Pixels in a cache line. Memory-bound loops step by this, and so prefetch each line once. */
#define LINE (2 * LANES)
/* From this count on, string instructions win: they do not fetch what they overwrite. */
#define LONG_STRING 1024

static inline __m256i load(const void *from)
{
	return _mm256_loadu_si256(from);
}

static inline void store(void *to, __m256i pixels)
{
	_mm256_storeu_si256(to, pixels);
}

static inline __m256i splat(uint32_t value)
{
	return _mm256_set1_epi32((int)value);
}

static inline __m256i opaque(__m256i pixels)
{
	return pixels | splat(ALPHA_MASK);
}

/* The byte pairs (alpha, 255 - alpha) for each channel, in the order that unpacking gives. */
struct weights {
	__m256i low, high;
};

/* The weights come from the alpha in byte `at` of each lane. */
static inline struct weights weights_from(__m256i alphas, char at)
{
	const int64_t next = 0x0404040404040404;
	__m256i low = _mm256_add_epi8(_mm256_setr_epi64x(0, next, 0, next), _mm256_set1_epi8(at));
	__m256i high = _mm256_add_epi8(low, _mm256_set1_epi8(8)), invert = splat(0xff00ff00);

	return (struct weights){ _mm256_shuffle_epi8(alphas, low) ^ invert,
				 _mm256_shuffle_epi8(alphas, high) ^ invert };
}

/*
 * The multiplication wants signed channels, so they come less 128, and 255 * 128 is added back
 * with the 128 that rounds. The high half of the sum times 257 is then the sum over 255.
 */
static inline __m256i mix_words(__m256i pairs, __m256i weights, __m256i bias)
{
	return _mm256_mulhi_epu16(_mm256_add_epi16(_mm256_maddubs_epi16(weights, pairs), bias),
				  _mm256_set1_epi16(257));
}

static inline __m256i mix_bytes(__m256i under, __m256i over, struct weights weights, __m256i bias)
{
	under ^= splat(0x80808080);
	over ^= splat(0x80808080);
	return _mm256_packus_epi16(
		mix_words(_mm256_unpacklo_epi8(over, under), weights.low, bias),
		mix_words(_mm256_unpackhi_epi8(over, under), weights.high, bias));
}

/* Matches pixel_mix(). */
static inline __m256i mix_pixels(__m256i under, __m256i over, struct weights weights)
{
	return mix_bytes(under, opaque(over), weights, splat(0x80008000));
}

static void fill(uint32_t *out, uint32_t pixel, int count)
{
	if (count >= LONG_STRING) {
		size_t left = (size_t)count;

		__asm__ volatile("rep stosl" : "+D"(out), "+c"(left) : "a"(pixel) : "memory");
		return;
	}
	for (; count >= LANES; count -= LANES, out += LANES)
		store(out, splat(pixel));
	if (count)
		portable_fill(out, pixel, count);
}

static void tint(uint32_t *out, uint32_t pixel, int count)
{
	struct weights weights = weights_from(splat(pixel), 3);

	for (; count >= LINE; count -= LINE, out += LINE) {
		fetch_ahead(out);
		store(out, mix_pixels(load(out), splat(pixel), weights));
		store(out + LANES, mix_pixels(load(out + LANES), splat(pixel), weights));
	}
	if (count)
		sse2_kernels.tint(out, pixel, count);
}

/* Matches alpha_covered(), from a byte to each lane. */
static inline __m256i covered(uint32_t alpha, __m128i coverage)
{
	__m256i product = _mm256_mullo_epi16(_mm256_cvtepu8_epi32(coverage), splat(alpha));

	return _mm256_mulhi_epu16(_mm256_add_epi16(product, splat(128)), splat(257));
}

static inline void stencil_vector(uint32_t *out, __m128i bytes, uint32_t pixel)
{
	int64_t eight = _mm_cvtsi128_si64(bytes);

	if (eight == -1 && pixel >= ALPHA_MASK)
		store(out, splat(pixel));
	else if (eight)
		store(out, mix_pixels(load(out), splat(pixel),
				      weights_from(covered(pixel >> 24, bytes), 0)));
}

static void stencil(uint32_t *out, const uint8_t *coverage, uint32_t pixel, int count)
{
	for (; count >= LANES; count -= LANES, out += LANES, coverage += LANES)
		stencil_vector(out, _mm_loadu_si64(coverage), pixel);
	if (count)
		sse2_kernels.stencil(out, coverage, pixel, count);
}

/*
 * Goes down one column of vectors after another. The last overlaps the one before, with no coverage
 * where it does. A wide mask would leave the cache between two columns.
 */
static void stencil_rows(uint32_t *out, ptrdiff_t pitch, const uint8_t *coverage, ptrdiff_t stride,
			 uint32_t pixel, int width, int height)
{
	if (width < LANES || width > 8 * LANES) {
		portable_stencil_rows(out, pitch, coverage, stride, pixel, width, height);
		return;
	}
	for (int done = 0; done < width; done += LANES) {
		int x = MIN(done, width - LANES);
		__m128i fresh = _mm_cvtsi64_si128((int64_t)(UINT64_MAX << 8 * (done - x)));

		for (int y = 0; y < height; y++)
			stencil_vector(out + y * pitch + x,
				       _mm_loadu_si64(coverage + y * stride + x) & fresh, pixel);
	}
}

/* Takes eight cells, and leaves the running sum in every lane of `carry`. */
static inline __m256i take_cells(uint32_t *cells, __m256i *carry, int wrap)
{
	__m256i sums = load(cells), halves, all;

	store(cells, splat(0));
	sums = _mm256_add_epi32(sums, _mm256_slli_si256(sums, 4));
	sums = _mm256_add_epi32(sums, _mm256_slli_si256(sums, 8));
	halves = _mm256_shuffle_epi32(sums, _MM_SHUFFLE(3, 3, 3, 3));
	all = _mm256_add_epi32(halves, _mm256_permute2x128_si256(halves, halves, 0x01));
	sums = _mm256_add_epi32(_mm256_add_epi32(sums, *carry),
				_mm256_permute2x128_si256(halves, halves, 0x08));
	*carry = _mm256_add_epi32(*carry, all);
	return _mm256_srav_epi32(_mm256_sllv_epi32(sums, splat((uint32_t)wrap)),
				 splat((uint32_t)wrap + CELL_BITS - SHARE_BITS));
}

static uint32_t cover(uint8_t *coverage, uint32_t *cells, uint32_t sum, int wrap, int count)
{
	__m256i carry = splat(sum);

	for (int i = 0; i < count; i += 2 * LANES) {
		__m256i low = take_cells(cells + i, &carry, wrap);
		__m256i shares =
			_mm256_packs_epi32(low, take_cells(cells + i + LANES, &carry, wrap));

		shares = _mm256_min_epu16(_mm256_abs_epi16(shares),
					  _mm256_set1_epi16(1 << SHARE_BITS));
		shares = _mm256_mulhrs_epi16(shares, _mm256_set1_epi16(255 << (15 - SHARE_BITS)));
		shares = _mm256_permutevar8x32_epi32(_mm256_packus_epi16(shares, shares),
						     _mm256_setr_epi32(0, 4, 1, 5, 0, 0, 0, 0));
		_mm_storeu_si128((void *)(coverage + i), _mm256_castsi256_si128(shares));
	}
	return (uint32_t)_mm256_cvtsi256_si32(carry);
}

/* Matches cell_coverage() and then alpha_covered(). */
static inline struct weights weights_of_shares(__m256i shares, uint32_t alpha)
{
	shares = _mm256_min_epi32(_mm256_abs_epi32(shares), splat(1 << SHARE_BITS));
	shares = _mm256_mullo_epi16(_mm256_mulhrs_epi16(shares, splat(255 << (15 - SHARE_BITS))),
				    splat(alpha));
	return weights_from(_mm256_mulhi_epu16(_mm256_add_epi16(shares, splat(128)), splat(257)),
			    0);
}

/* Along an edge, a test for clear or opaque pixels costs more in mispredictions than it saves. */
static uint32_t paint_edge(const struct cell_tile *tile, const void *context, uint32_t sum,
			   int from, int to, int y)
{
	uint32_t *cells = tile->cells + y * tile->pitch, *out = tile_pixel(tile, 0, y);
	__m256i carry = splat(sum);

	(void)context;
	if (to > tile->width)
		return cover_and_stencil(cover, stencil, tile, sum, from, to, y);
	for (int x = from; x < to; x += LINE)
		for (int half = x; half < x + LINE; half += LANES)
			store(out + half,
			      mix_pixels(load(out + half), splat(tile->color),
					 weights_of_shares(
						 take_cells(cells + half, &carry, tile->wrap),
						 tile->color >> 24)));
	return (uint32_t)_mm256_cvtsi256_si32(carry);
}

DEFINE_SWEEP(paint_edge, fill, tint)

static void copy(uint32_t *out, const uint32_t *in, int count)
{
	for (; count >= LINE; count -= LINE, out += LINE, in += LINE) {
		fetch_ahead(in);
		fetch_ahead(out);
		store(out, opaque(load(in)));
		store(out + LANES, opaque(load(in + LANES)));
	}
	if (count)
		sse2_kernels.copy(out, in, count);
}

/* The two ends overlap the rest, so that every other store is aligned. */
static inline void move_vectors(uint32_t *out, const uint32_t *in, int count)
{
	store(out, load(in));
#pragma GCC unroll 2
	for (int i = LANES - (int)((uintptr_t)out / 4 % LANES); i < count - LANES; i += LANES)
		store(out + i, load(in + i));
	store(out + count - LANES, load(in + count - LANES));
}

static void move(uint32_t *out, const uint32_t *in, int count)
{
	size_t left = (size_t)count * sizeof(*out);

	if (count >= LONG_STRING)
		__asm__ volatile("rep movsb" : "+D"(out), "+S"(in), "+c"(left) : : "memory");
	else if (count < LANES)
		portable_move(out, in, count);
	else
		move_vectors(out, in, count);
}

static void reverse(uint32_t *out, const uint32_t *in, int count)
{
	__m256i backwards = _mm256_setr_epi32(7, 6, 5, 4, 3, 2, 1, 0);
	int i = 0;

	for (; i + LINE <= count; i += LINE) {
		store(out + i, _mm256_permutevar8x32_epi32(load(in - i - 7), backwards));
		store(out + i + LANES, _mm256_permutevar8x32_epi32(load(in - i - 15), backwards));
	}
	if (i < count)
		sse2_kernels.reverse(out + i, in - i, count - i);
}

static inline void blend_pixels(uint32_t *out, __m256i over, uint32_t opacity)
{
	__m256i faded = _mm256_mulhrs_epi16(_mm256_srli_epi32(over, 24), splat(opacity));

	store(out,
	      mix_pixels(load(out), over,
			 opacity < OPACITY_FULL ? weights_from(faded, 0) : weights_from(over, 3)));
}

/* A small picture has few whole cache lines, so each vector is tested by itself. */
static ALWAYS_INLINE void blend_vectors(uint32_t *out, const uint32_t *in, int count)
{
	for (; count >= LANES; count -= LANES, out += LANES, in += LANES) {
		__m256i over = load(in);

		if (_mm256_testc_si256(over, splat(ALPHA_MASK)))
			store(out, over);
		else if (!_mm256_testz_si256(over, splat(ALPHA_MASK)))
			blend_pixels(out, over, OPACITY_FULL);
	}
}

static ALWAYS_INLINE void blend_lines(uint32_t *out, const uint32_t *in, uint32_t opacity,
				      int count)
{
	for (; count >= LINE; count -= LINE, out += LINE, in += LINE) {
		__m256i first = load(in), second = load(in + LANES);

		fetch_within(in, count);
		if (_mm256_testz_si256(first | second, splat(ALPHA_MASK)))
			continue;
		fetch_within(out, count);
		if (opacity == OPACITY_FULL &&
		    _mm256_testc_si256(first & second, splat(ALPHA_MASK))) {
			store(out, first);
			store(out + LANES, second);
		} else {
			blend_pixels(out, first, opacity);
			blend_pixels(out + LANES, second, opacity);
		}
	}
	if (count >= LANES && opacity == OPACITY_FULL) {
		blend_vectors(out, in, LANES);
		count -= LANES, out += LANES, in += LANES;
	}
	if (count)
		sse2_kernels.blend(out, in, opacity, count);
}

static void blend(uint32_t *out, const uint32_t *in, uint32_t opacity, int count)
{
	if (opacity < OPACITY_FULL)
		blend_lines(out, in, opacity, count);
	else
		blend_lines(out, in, OPACITY_FULL, count);
}

static void blend_rows(uint32_t *out, ptrdiff_t out_pitch, const uint32_t *in, ptrdiff_t in_pitch,
		       int width, int height)
{
	int whole = width - width % LANES;

	blend_each_row(blend_vectors, out, out_pitch, in, in_pitch, width, height);
	for (int y = 0; whole < width && y < height; y++)
		sse2_kernels.blend(out + y * out_pitch + whole, in + y * in_pitch + whole,
				   OPACITY_FULL, width - whole);
}

static void mix(uint32_t *out, const uint32_t *under, const uint32_t *over, uint32_t alpha,
		int count)
{
	/* The top byte of `over` counts as 255, so its part is a constant, and goes in the bias. */
	__m256i pairs = weights_from(splat(alpha), 0).low & ~_mm256_set1_epi64x(0xffLL << 48);
	__m256i bias = splat(0x80008000) | _mm256_set1_epi64x((int64_t)alpha * 127 << 48);
	struct weights weights = { pairs, pairs };

	for (; count >= LINE; count -= LINE, out += LINE, under += LINE, over += LINE) {
		store(out, mix_bytes(load(under), load(over), weights, bias));
		store(out + LANES,
		      mix_bytes(load(under + LANES), load(over + LANES), weights, bias));
	}
	if (count)
		sse2_kernels.mix(out, under, over, alpha, count);
}

static void drop(uint32_t *out, const uint32_t *in, const struct pixel_test *test, int count)
{
	__m256i before = splat(test->set_before), after = splat(test->set_after),
		key = splat(test->key);
	__m256i min = _mm256_set1_epi32(test->alpha_min),
		below = _mm256_set1_epi32(test->alpha_below);

	for (; count >= LANES; count -= LANES, out += LANES, in += LANES) {
		__m256i pixels = load(in) | before, alphas = _mm256_srli_epi32(pixels, 24);
		__m256i dropped = _mm256_cmpeq_epi32(pixels & splat(RGB_MASK), key) |
				  _mm256_cmpgt_epi32(min, alphas);

		fetch_ahead(in);
		store(out, (pixels | after) & _mm256_cmpgt_epi32(below, alphas) & ~dropped);
	}
	if (count)
		portable_drop(out, in, test, count);
}

static bool alpha_is(const uint32_t *in, uint32_t alpha, int count)
{
	for (; count >= LANES; count -= LANES, in += LANES)
		if (!_mm256_testz_si256(load(in) ^ splat(alpha << 24), splat(ALPHA_MASK)))
			return false;
	return !count || portable_alpha_is(in, alpha, count);
}

/* One multiply-add puts red and blue either side of green, all five bits too high. */
static inline __m256i to_565(__m256i pixels, __m256i thresholds)
{
	__m256i repeated = (_mm256_srli_epi32(pixels, 5) & splat(0x070007)) |
			   (_mm256_srli_epi32(pixels, 6) & splat(0x000300));
	__m256i bytes = _mm256_add_epi8(_mm256_sub_epi8(pixels, repeated), thresholds);
	__m256i red_blue = _mm256_madd_epi16(bytes & splat(0xf800f8), splat(0x20000004));

	return _mm256_srli_epi32(red_blue | (bytes & splat(0x00fc00)), 5);
}

/* Packing and unpacking work within each half of a vector; this makes up for it. */
static inline __m256i swap_middle_quarters(__m256i vector)
{
	return _mm256_permute4x64_epi64(vector, _MM_SHUFFLE(3, 1, 2, 0));
}

static void pack_565(uint16_t *out, const uint32_t *in, const uint32_t thresholds[8], int count)
{
	__m256i added = load(thresholds);

	for (; count >= LINE; count -= LINE, out += LINE, in += LINE) {
		fetch_ahead(in);
		store(out, swap_middle_quarters(_mm256_packus_epi32(
				   to_565(load(in), added), to_565(load(in + LANES), added))));
	}
	if (count)
		sse2_kernels.pack_565(out, in, thresholds, count);
}

static void unpack_565(uint32_t *out, const uint16_t *in, int count)
{
	for (; count >= LINE; count -= LINE, out += LINE, in += LINE) {
		__m256i packed = swap_middle_quarters(load(in));
		__m256i blue = _mm256_mulhi_epu16(_mm256_slli_epi16(packed, 11), splat(0x01080108));
		__m256i green = _mm256_mulhi_epu16(packed & splat(0x07e007e0), splat(0x20802080));
		__m256i red = _mm256_mulhi_epu16(packed & splat(0xf800f800), splat(0x01080108));
		__m256i low = blue | _mm256_slli_epi16(green, 8), high = red | splat(0xff00ff00);

		store(out, _mm256_unpacklo_epi16(low, high));
		store(out + LANES, _mm256_unpackhi_epi16(low, high));
	}
	if (count)
		sse2_kernels.unpack_565(out, in, count);
}

static inline __m256i words(int value)
{
	return _mm256_set1_epi16((int16_t)value);
}

/* Sixteen pixels, a word to each channel, with their middle quarters swapped. */
struct planes {
	__m256i blue, green, red, alpha;
};

static inline struct planes split(__m256i first, __m256i second)
{
	__m256i order = _mm256_broadcastsi128_si256(
		_mm_setr_epi8(0, 1, 4, 5, 8, 9, 12, 13, 2, 3, 6, 7, 10, 11, 14, 15));
	__m256i a = _mm256_shuffle_epi8(first, order), b = _mm256_shuffle_epi8(second, order);
	__m256i low = _mm256_unpacklo_epi64(a, b), high = _mm256_unpackhi_epi64(a, b);

	return (struct planes){ low & words(0xff), _mm256_srli_epi16(low, 8), high & words(0xff),
				_mm256_srli_epi16(high, 8) };
}

/* `bits` has one RGB565 channel in each word. Multiplying by `widen` extends it to 8 bits. */
static inline __m256i mix_plane(__m256i bits, int widen, __m256i over, __m256i alpha)
{
	__m256i under =
		_mm256_mullo_epi16(_mm256_mulhi_epu16(bits, words(widen)), alpha ^ words(0xff));
	__m256i sum = _mm256_add_epi16(
		_mm256_add_epi16(_mm256_mullo_epi16(over, alpha), words(128)), under);

	return _mm256_mulhi_epu16(sum, words(257));
}

/* One channel of pixel_to_565(), before its low bits are cut off. */
static inline __m256i dithered(__m256i plane, int bits, __m256i thresholds)
{
	return _mm256_add_epi16(_mm256_sub_epi16(plane, _mm256_srli_epi16(plane, bits)),
				thresholds);
}

static void blend_565(uint16_t *out, const uint32_t *in, uint32_t opacity,
		      const uint32_t thresholds[8], int count)
{
	struct planes added = split(load(thresholds), load(thresholds));

	for (; count >= LINE; count -= LINE, out += LINE, in += LINE) {
		struct planes over = split(load(in), load(in + LANES));

		fetch_within(in, count);
		if (_mm256_testz_si256(over.alpha, over.alpha))
			continue;
		if (opacity < OPACITY_FULL)
			over.alpha = _mm256_mulhrs_epi16(over.alpha, words((int)opacity));
		if (!_mm256_testc_si256(over.alpha, words(0xff))) {
			__m256i under = swap_middle_quarters(load(out));

			over.blue = mix_plane(_mm256_slli_epi16(under, 11), 0x108, over.blue,
					      over.alpha);
			over.green =
				mix_plane(under & words(0x07e0), 0x2080, over.green, over.alpha);
			over.red = mix_plane(under & words(0xf800), 0x108, over.red, over.alpha);
		}
		store(out, swap_middle_quarters(
				   _mm256_srli_epi16(dithered(over.blue, 5, added.blue), 3) |
				   (_mm256_slli_epi16(dithered(over.green, 6, added.green), 3) &
				    words(0x07e0)) |
				   (_mm256_slli_epi16(dithered(over.red, 5, added.red), 8) &
				    words(0xf800))));
	}
	if (count)
		portable_blend_565(out, in, opacity, thresholds, count);
}

/* Returns in[columns[i]], for columns that all lie within one vector of the first. */
static inline __m256i gather_near(const uint32_t *in, const int *columns)
{
	return _mm256_permutevar8x32_epi32(
		load(in + columns[0]),
		_mm256_sub_epi32(load(columns), _mm256_set1_epi32(columns[0])));
}

/* Counts the columns, in whole vectors, that gather_near() serves without reading past the last. */
static inline int count_gatherable(const int *columns, int count)
{
	int whole = count - count % LANES;

	while (whole && columns[whole - LANES] + LANES - 1 > columns[count - 1])
		whole -= LANES;
	return whole;
}

static void gather(uint32_t *out, const uint32_t *in, const int *columns, int count)
{
	int i = 0, end = count_gatherable(columns, count);

	for (; i < end && columns[i + LANES - 1] - columns[i] < LANES; i += LANES)
		store(out + i, gather_near(in, columns + i));
	portable_gather(out + i, in, columns + i, count - i);
}

static void stretch(uint32_t *out, const uint32_t *in, const int *columns, const uint32_t *shares,
		    int count)
{
	int end = count_gatherable(columns, count);

	for (int i = 0; i < end; i += LANES)
		store(out + i, opaque(mix_pixels(gather_near(in, columns + i),
						 gather_near(in + 1, columns + i),
						 weights_from(load(shares + i), 3))));
	sse2_kernels.stretch(out + end, in, columns + end, shares + end, count - end);
}

static ALWAYS_INLINE void weigh_pairs(float *sums, const uint32_t *in, float weight, bool by_alpha,
				      bool add, int count)
{
#pragma GCC unroll 4
	for (; count >= 2; count -= 2, in += 2, sums += 8) {
		__m256 term = _mm256_cvtepi32_ps(_mm256_cvtepu8_epi32(_mm_loadu_si64(in)));

		fetch_ahead(in);
		if (by_alpha)
			term = _mm256_blend_ps(term, _mm256_set1_ps(1), 0x88) *
			       (_mm256_permute_ps(term, 0xff) * weight);
		else
			term *= weight;
		_mm256_storeu_ps(sums, add ? _mm256_add_ps(_mm256_loadu_ps(sums), term) : term);
	}
	portable_weigh(sums, in, weight, by_alpha, add, count);
}

/* Opaque pictures get loops that are specialised to have no branches. */
static void weigh(float *sums, const uint32_t *in, float weight, bool by_alpha, bool add, int count)
{
	if (by_alpha)
		weigh_pairs(sums, in, weight, true, add, count);
	else if (add)
		weigh_pairs(sums, in, weight, false, true, count);
	else
		weigh_pairs(sums, in, weight, false, false, count);
}

/* One tap of two outputs that are next to each other. */
static inline __m256 tap_pair(const float *sums, const int *first, const float *weights, int taps)
{
	__m256 weight =
		_mm256_blend_ps(_mm256_set1_ps(weights[0]), _mm256_set1_ps(weights[taps]), 0xf0);

	return _mm256_loadu2_m128(sums + 4 * first[1], sums + 4 * first[0]) * weight;
}

static inline __m256i round_pair(__m256 sum, bool by_alpha)
{
	if (by_alpha) {
		__m256 alpha = _mm256_permute_ps(sum, 0xff);
		__m256 shows = _mm256_cmp_ps(alpha, _mm256_set1_ps(0.5F), _CMP_GE_OQ);

		sum = _mm256_blend_ps(sum * _mm256_and_ps(1 / alpha, shows), sum, 0x88);
	}
	return _mm256_cvttps_epi32(sum + 0.5F);
}

static void resolve(uint32_t *out, const float *sums, const struct filter *filter, bool by_alpha,
		    int count)
{
	struct filter by = *filter;

	for (; count >= 4; count -= 4, out += 4, by.first += 4, by.weights += 4 * by.taps) {
		__m256 left = _mm256_setzero_ps(), right = left;
		__m256i pairs, bytes;

		for (int tap = 0; tap < by.taps; tap++) {
			left += tap_pair(sums + 4 * tap, by.first, by.weights + tap, by.taps);
			right += tap_pair(sums + 4 * tap, by.first + 2,
					  by.weights + 2 * by.taps + tap, by.taps);
		}
		pairs = _mm256_packs_epi32(round_pair(left, by_alpha), round_pair(right, by_alpha));
		bytes = _mm256_packus_epi16(pairs, pairs) | splat(by_alpha ? 0 : ALPHA_MASK);
		_mm_storeu_si128((void *)out,
				 _mm_unpacklo_epi32(_mm256_castsi256_si128(bytes),
						    _mm256_extracti128_si256(bytes, 1)));
	}
	sse2_kernels.resolve(out, sums, &(struct filter){ by.first, by.weights, by.taps }, by_alpha,
			     count);
}

/* Prefetches into L2 only, since several rows at once would crowd L1. */
static inline void fetch_far_ahead(const uint32_t *pixels)
{
	__builtin_prefetch(pixels + 2 * FETCH_DISTANCE, 0, 2);
}

static ALWAYS_INLINE void fold_rows(int16_t *sums, const uint32_t *in, ptrdiff_t pitch,
				    const int16_t *weights, int rows, bool add, int count)
{
	const __m256i zero = _mm256_setzero_si256();

	for (; count >= LANES; count -= LANES, in += LANES, sums += 4 * LANES) {
		__m256i low = zero, high = zero;

#pragma GCC unroll 4
		for (int row = 0; row < rows; row++) {
			__m256i pixels = load(in + row * pitch),
				by = _mm256_set1_epi16(weights[row]);

			fetch_far_ahead(in + row * pitch);
			low = _mm256_add_epi16(
				low, _mm256_mulhi_epu16(_mm256_unpacklo_epi8(zero, pixels), by));
			high = _mm256_add_epi16(
				high, _mm256_mulhi_epu16(_mm256_unpackhi_epi8(zero, pixels), by));
		}
		store(sums, _mm256_add_epi16(_mm256_permute2x128_si256(low, high, 0x20),
					     add ? load(sums) : zero));
		store(sums + 16, _mm256_add_epi16(_mm256_permute2x128_si256(low, high, 0x31),
						  add ? load(sums + 16) : zero));
	}
	portable_fold(sums, in, pitch, weights, rows, add, count);
}

static void fold(int16_t *restrict sums, const uint32_t *in, ptrdiff_t pitch,
		 const int16_t *weights, int rows, bool add, int count)
{
	if (rows == 3 && !add)
		fold_rows(sums, in, pitch, weights, 3, false, count);
	else if (rows == 4 && !add)
		fold_rows(sums, in, pitch, weights, 4, false, count);
	else
		fold_rows(sums, in, pitch, weights, rows, add, count);
}

/* The four taps of output i. */
static inline __m256i weigh_taps(const int16_t *sums, const int *first, const int16_t *weights,
				 int i)
{
	return _mm256_mulhi_epu16(_mm256_slli_epi16(load(sums + 4 * first[i]), 1),
				  load(weights + 16 * i));
}

/* The halves of `a` are added, and then those of `b`. */
static inline __m256i add_halves(__m256i a, __m256i b)
{
	return _mm256_add_epi16(_mm256_permute2x128_si256(a, b, 0x21),
				_mm256_blend_epi32(a, b, 0xf0));
}

/* Makes outputs i and i + 1, and then i + 4 and i + 5: the order that packing undoes. */
static inline __m256i average_four(const int16_t *sums, const int *first, const int16_t *weights,
				   int i)
{
	__m256i even = add_halves(weigh_taps(sums, first, weights, i),
				  weigh_taps(sums, first, weights, i + 4));
	__m256i odd = add_halves(weigh_taps(sums, first, weights, i + 1),
				 weigh_taps(sums, first, weights, i + 5));

	return _mm256_mulhrs_epi16(_mm256_add_epi16(_mm256_unpacklo_epi64(even, odd),
						    _mm256_unpackhi_epi64(even, odd)),
				   _mm256_set1_epi16(1 << (15 - SUM_BITS)));
}

/* Four taps fill a vector, and serve for shrinking to a third. */
static void average(uint32_t *out, const int16_t *sums, const struct whole_filter *filter,
		    int count)
{
	struct whole_filter by = *filter;

	for (; by.taps == 4 && count >= LANES;
	     count -= LANES, out += LANES, by = filter_from(&by, LANES))
		store(out,
		      opaque(_mm256_packus_epi16(average_four(sums, by.first, by.weights, 0),
						 average_four(sums, by.first, by.weights, 2))));
	sse2_kernels.average(out, sums, &(struct whole_filter){ by.first, by.weights, by.taps },
			     count);
}

const struct kernels avx2_kernels = {
	.name = "avx2",
	.fill = fill,
	.tint = tint,
	.stencil = stencil,
	.stencil_rows = stencil_rows,
	.cover = cover,
	.sweep = sweep,
	.accumulate = plain_accumulate,
	.copy = copy,
	.move = move,
	.reverse = reverse,
	.blend = blend,
	.blend_rows = blend_rows,
	.blend_565 = blend_565,
	.mix = mix,
	.drop = drop,
	.alpha_is = alpha_is,
	.pack_565 = pack_565,
	.unpack_565 = unpack_565,
	.gather = gather,
	.stretch = stretch,
	.weigh = weigh,
	.resolve = resolve,
	.fold = fold,
	.average = average,
	PLAIN_KERNELS,
	SHADING_KERNELS,
};
#endif
