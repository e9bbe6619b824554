/* SPDX-License-Identifier: MIT */
/*
 * The row loops are in one table for each instruction set. All tables give the same bits, and one
 * that lacks a kernel gets it from the table before. No kernel needs alignment or touches memory
 * outside its `count` pixels.
 */
#ifndef RASTER_KERNELS_KERNELS_H
#define RASTER_KERNELS_KERNELS_H

#include <stdbool.h>
#include <stddef.h>

#include "base/util.h"
#include "raster/canvas.h"
#include "raster/kernels/cells.h"
#include "raster/kernels/ramp.h"
#include "raster/pixel.h"

#if (defined(__aarch64__) || defined(__ARM_PCS_VFP)) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
#define HAVE_NEON 1
#else
#define HAVE_NEON 0
#endif

/* A test says which pixels to keep. Those that are dropped become 0. */
struct pixel_test {
	uint32_t key;		    /* an RGB to drop, or NO_KEY */
	int alpha_min, alpha_below; /* Each is from 0 to 256. */
	/* Each is ALPHA_MASK or 0, and is or-ed in before and after the test. */
	uint32_t set_before, set_after;
};

#define NO_KEY UINT32_MAX

/* Output i is the sum of `taps` inputs from first[i] on, times weights[i * taps] on. */
struct filter {
	int *first;
	float *weights;
	int taps;
};

/* The weights of an average add up to this. Its sums have SUM_BITS bits after the point. */
#define WHOLE_WEIGHT 32767
#define SUM_BITS     7

/* A filter in integers. It has an even number of taps, and each weight four times over. */
struct whole_filter {
	int *first;
	int16_t *weights;
	int taps;
};

/* JPEG's error in a flat colour, in levels. */
#define FLAT_RANGE 2

#define SAMPLE_PIXELS 64

/* The four pixels around each point of a line through a picture. */
struct samples {
	uint32_t upper[2 * SAMPLE_PIXELS],
		lower[2 * SAMPLE_PIXELS]; /* Each pair is left, then right. */
	uint32_t x, y, step_x, step_y;	  /* only the fractions, in 32 bits */
	uint32_t opacity, set_alpha;	  /* `set_alpha` is or-ed into every pixel */
};

typedef void sample_kernel(uint32_t *restrict out, const struct samples *restrict samples,
			   int count);
typedef uint32_t cover_kernel(uint8_t *coverage, uint32_t *cells, uint32_t sum, int wrap,
			      int count);
typedef void accumulate_kernel(const struct cell_tile *tile, const struct edge_batch *batches,
			       size_t count);
typedef void sweep_kernel(const struct cell_tile *tile);
typedef struct place_range place_kernel(int32_t *restrict places, const struct placing *by, int x,
					int count);
typedef void ramp_kernel(uint32_t *restrict out, const int32_t *restrict places,
			 const struct ramp *ramp, int x, int y, int count);
typedef void fade_kernel(uint32_t *restrict pixels, const uint8_t *restrict coverage, int count);
typedef void fill_kernel(uint32_t *out, uint32_t pixel, int count);
typedef void stencil_kernel(uint32_t *out, const uint8_t *coverage, uint32_t pixel, int count);
typedef void stencil_rows_kernel(uint32_t *out, ptrdiff_t pitch, const uint8_t *coverage,
				 ptrdiff_t stride, uint32_t pixel, int width, int height);
typedef void copy_kernel(uint32_t *out, const uint32_t *in, int count);
typedef void blend_kernel(uint32_t *out, const uint32_t *in, uint32_t opacity, int count);
typedef void rows_kernel(uint32_t *out, ptrdiff_t out_pitch, const uint32_t *in, ptrdiff_t in_pitch,
			 int width, int height);
typedef void blend_565_kernel(uint16_t *out, const uint32_t *in, uint32_t opacity,
			      const uint32_t thresholds[8], int count);
typedef void over_kernel(uint32_t *restrict out, const uint32_t *restrict in, uint32_t set,
			 uint32_t opacity, int count);
typedef void flatten_kernel(uint32_t *pixels, uint32_t color, uint32_t flat, int count);
typedef void gray_kernel(uint32_t *restrict pixels, const uint8_t *restrict thresholds, int grays,
			 int count);
typedef void mix_kernel(uint32_t *out, const uint32_t *under, const uint32_t *over, uint32_t alpha,
			int count);
typedef void drop_kernel(uint32_t *out, const uint32_t *in, const struct pixel_test *test,
			 int count);
typedef bool alpha_is_kernel(const uint32_t *in, uint32_t alpha, int count);
typedef void pack_kernel(uint16_t *out, const uint32_t *in, const uint32_t thresholds[8],
			 int count);
typedef void unpack_kernel(uint32_t *out, const uint16_t *in, int count);
typedef void gather_kernel(uint32_t *out, const uint32_t *in, const int *columns, int count);
typedef void stretch_kernel(uint32_t *out, const uint32_t *in, const int *columns,
			    const uint32_t *shares, int count);
typedef void weigh_kernel(float *sums, const uint32_t *in, float weight, bool by_alpha, bool add,
			  int count);
typedef void resolve_kernel(uint32_t *out, const float *sums, const struct filter *filter,
			    bool by_alpha, int count);

typedef void fold_kernel(int16_t *sums, const uint32_t *in, ptrdiff_t pitch, const int16_t *weights,
			 int rows, bool add, int count);
typedef void average_kernel(uint32_t *out, const int16_t *sums, const struct whole_filter *filter,
			    int count);

struct kernels {
	const char *name;
	fill_kernel *fill;
	/* Mixes in one pixel, by its alpha. */
	fill_kernel *tint;
	/* Like `tint`, by alpha times coverage. Clear and opaque runs do not read `out`. */
	stencil_kernel *stencil;
	/* `stencil` over many rows, such as a glyph's. */
	stencil_rows_kernel *stencil_rows;
	/*
	 * Adds aligned cells to a running sum, stores their coverages and clears them. Returns the
	 * sum.
	 */
	cover_kernel *cover;
	/* `cover` and `stencil` in one, over a whole tile, which it leaves clear. */
	sweep_kernel *sweep;
	/* Adds smooth edges to the cells of a tile, and marks them. */
	accumulate_kernel *accumulate;
	/*
	 * Finds the places along a gradient from column x on. This kernel and `ramp` round `count`
	 * up to RAMP_BLOCK.
	 */
	place_kernel *place;
	/* The dithered colours at such places. */
	ramp_kernel *ramp;
	/* Multiplies each pixel's alpha by its coverage. */
	fade_kernel *fade;
	/* Copies, and sets the top byte. */
	copy_kernel *copy;
	/* Copies every bit as it is. */
	copy_kernel *move;
	/* Sets out[i] = in[-i]. */
	copy_kernel *reverse;
	/* Mixes by alpha times opacity. Clear runs and opaque runs do not read `out`. */
	blend_kernel *blend;
	/* Blends a small picture whole, at full opacity. */
	rows_kernel *blend_rows;
	/* `unpack_565`, `blend` and `pack_565` in one. */
	blend_565_kernel *blend_565;
	/* Like pixel_over(), with `set` or-ed into each pixel of `in`. */
	over_kernel *over;
	/* Pixels within FLAT_RANGE of the colour in every channel become `flat`. */
	flatten_kernel *flatten;
	/* Dithers to evenly spaced grays. Each pixel has a threshold, from 0 to 63. */
	gray_kernel *gray;
	/* Mixes by one alpha. `out` may be `under`. */
	mix_kernel *mix;
	drop_kernel *drop;
	/* Whether every pixel has this alpha. */
	alpha_is_kernel *alpha_is;
	/* Pixel i takes thresholds[i % 8]. */
	pack_kernel *pack_565;
	unpack_kernel *unpack_565;
	/* Sets out[y * out_pitch + x] = in[x * in_pitch + y]. */
	rows_kernel *transpose;
	/* Sets out[i] = in[columns[i]], where the columns never decrease. */
	gather_kernel *gather;
	/*
	 * Mixes in[columns[i]] with its right neighbour by the top byte of shares[i], into opaque
	 * pixels. Each column is the one before or the next.
	 */
	stretch_kernel *stretch;
	/* Stores or adds four floats a pixel: weight times (b, g, r, 1) * a, or the pixel. */
	weigh_kernel *weigh;
	/* Filters the sums of `weigh` across the row, into straight-alpha or opaque pixels. */
	resolve_kernel *resolve;
	/* Stores or adds four numbers a pixel: the sum of some rows, each times its weight. */
	fold_kernel *fold;
	/* Filters the sums of `fold` across the row, into opaque pixels. */
	average_kernel *average;
	/* Interpolates the samples, weighted by alpha, and blends them onto opaque pixels. */
	sample_kernel *sample;
};

/* The tables as written. kernels_available() returns them with their gaps filled. */
extern const struct kernels portable_kernels, sse2_kernels, avx2_kernels, avx512_kernels,
	neon_kernels;

/* The vector forms leave the last few pixels of a row to these. */
fill_kernel portable_fill, portable_tint;
stencil_kernel portable_stencil;
stencil_rows_kernel portable_stencil_rows;
copy_kernel portable_copy, portable_move, portable_reverse;
blend_kernel portable_blend;
blend_565_kernel portable_blend_565;
rows_kernel portable_blend_rows;
mix_kernel portable_mix;
drop_kernel portable_drop;
alpha_is_kernel portable_alpha_is;
pack_kernel portable_pack_565;
unpack_kernel portable_unpack_565;
rows_kernel portable_transpose;
gather_kernel portable_gather;
stretch_kernel portable_stretch;
weigh_kernel portable_weigh;
fold_kernel portable_fold;
average_kernel portable_average;

/* Returns the filter for the outputs from `done` on. */
static inline struct whole_filter filter_from(const struct whole_filter *filter, int done)
{
	return (struct whole_filter){ filter->first + done,
				      filter->weights + 4 * filter->taps * done, filter->taps };
}

typedef void transpose_4x4(uint32_t *out, ptrdiff_t out_pitch, const uint32_t *in,
			   ptrdiff_t in_pitch);

static inline void transpose_in_blocks(transpose_4x4 *block, uint32_t *out, ptrdiff_t out_pitch,
				       const uint32_t *in, ptrdiff_t in_pitch, int width,
				       int height)
{
	int columns = width & ~3, rows = height & ~3;

	for (int x = 0; x < columns; x += 4)
		for (int y = 0; y < rows; y += 4)
			block(out + y * out_pitch + x, out_pitch, in + x * in_pitch + y, in_pitch);
	if (rows < height)
		portable_transpose(out + rows * out_pitch, out_pitch, in + rows, in_pitch, columns,
				   height - rows);
	if (columns < width)
		portable_transpose(out + columns, out_pitch, in + columns * in_pitch, in_pitch,
				   width - columns, height);
}

#define FETCH_DISTANCE 256

/* One core reaches the speed of memory only by prefetching. Any address is safe to prefetch. */
static ALWAYS_INLINE void fetch_ahead(const uint32_t *pixels)
{
	__builtin_prefetch(pixels + FETCH_DISTANCE);
}

/* Prefetches only within `count` pixels, for a part of a row. */
static ALWAYS_INLINE void fetch_within(const uint32_t *pixels, int count)
{
	if (count > FETCH_DISTANCE)
		fetch_ahead(pixels);
}

#define ROWS_AHEAD 6

/* The rows of a small picture lie too far apart for the hardware prefetcher. */
static ALWAYS_INLINE void fetch_row(const void *start, int bytes)
{
	for (int at = 0; at < bytes; at += CACHE_LINE)
		__builtin_prefetch((const char *)start + at);
	__builtin_prefetch((const char *)start + bytes - 1);
}

typedef void blend_row(uint32_t *out, const uint32_t *in, int count);

static ALWAYS_INLINE void blend_each_row(blend_row *blend, uint32_t *out, ptrdiff_t out_pitch,
					 const uint32_t *in, ptrdiff_t in_pitch, int width,
					 int height)
{
	for (int y = -ROWS_AHEAD; y < height; y++) {
		if (y + ROWS_AHEAD < height)
			fetch_row(out + (y + ROWS_AHEAD) * out_pitch, 4 * width);
		if (y >= 0)
			blend(out + y * out_pitch, in + y * in_pitch, width);
	}
}

/* Returns the factor that unpremultiplies a colour, or 0 if its alpha rounds to clear. */
static inline float unweighting(float alpha)
{
	return alpha < 0.5F ? 0 : 1 / alpha;
}

/* Returns the table in use, which the first call chooses. */
const struct kernels *kernels(void);

/* Enumerates the tables that this CPU can run: portable at 0, up to the best, then NULL. */
const struct kernels *kernels_available(int index);

/* Overrides the choice, so that one process can compare the tables. */
void kernels_use(const struct kernels *table);

#endif
