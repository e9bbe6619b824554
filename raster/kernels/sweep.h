/* SPDX-License-Identifier: MIT */
/*
 * The loop over the rows of a tile. Where an edge has written cells they are summed; between such
 * blocks the coverage stays the same, and is skipped or filled. Each user gives it its own two
 * ways to paint, which are inlined, so that a row of a small shape costs no call.
 */
#ifndef RASTER_KERNELS_SWEEP_H
#define RASTER_KERNELS_SWEEP_H

#include "raster/kernels/kernels.h"

#define SWEEP_ROWS_AHEAD 4

/* Takes whole blocks of cells, as `cover` does, and paints the pixels that are inside the tile. */
typedef uint32_t sweep_edge(const struct sweep *sweep, uint32_t *cells, uint32_t sum, int from,
			    int to, int y);
typedef void sweep_run(const struct sweep *sweep, uint8_t coverage, int from, int to, int y);

static ALWAYS_INLINE uint32_t *sweep_pixel(const struct sweep *sweep, int x, int y)
{
	return (uint32_t *)(sweep->pixels + y * sweep->stride) + x;
}

static ALWAYS_INLINE void sweep_row(sweep_edge *edge, sweep_run *run, const struct sweep *sweep,
				    int y)
{
	uint64_t marks = sweep->marks[y];
	uint32_t sum = 0;

	sweep->marks[y] = 0;
	while (marks) {
		uint64_t carried = marks + (marks & -marks);
		int from = __builtin_ctzll(marks) * CELL_BLOCK;
		int to = __builtin_ctzll(carried) * CELL_BLOCK, next;

		marks &= carried;
		next = __builtin_ctzll(marks | UINT64_C(1) << 63) * CELL_BLOCK;
		next = MIN(next, sweep->width);
		sum = edge(sweep, sweep->cells + y * sweep->pitch, sum, from, to, y);
		if (sum && to < next && cell_coverage(sum, sweep->wrap))
			run(sweep, cell_coverage(sum, sweep->wrap), to, next, y);
	}
}

static ALWAYS_INLINE void sweep_rows(sweep_edge *edge, sweep_run *run, const struct sweep *given)
{
	struct sweep sweep = *given;

	for (int y = 0; y < sweep.rows; y++)
		sweep_row(edge, run, &sweep, y);
}

/* A sweep_edge for one colour, out of a table's own kernels. */
static ALWAYS_INLINE uint32_t cover_and_stencil(cover_kernel *cover, stencil_kernel *stencil,
						const struct sweep *sweep, uint32_t *cells,
						uint32_t sum, int from, int to, int y)
{
	uint8_t coverage[CELL_BLOCK];

	for (int x = from; x < to; x += CELL_BLOCK) {
		sum = cover(coverage, cells + x, sum, sweep->wrap, CELL_BLOCK);
		if (x + CELL_BLOCK <= sweep->width)
			stencil(sweep_pixel(sweep, x, y), coverage, sweep->pixel, CELL_BLOCK);
		else if (x < sweep->width)
			portable_stencil(sweep_pixel(sweep, x, y), coverage, sweep->pixel,
					 sweep->width - x);
	}
	return sum;
}

/* A sweep_run likewise. */
static ALWAYS_INLINE void fill_or_tint(fill_kernel *fill, fill_kernel *tint,
				       const struct sweep *sweep, uint8_t coverage, int from,
				       int to, int y)
{
	uint32_t pixel =
		alpha_covered(sweep->pixel >> 24, coverage) << 24 | (sweep->pixel & RGB_MASK);

	/* A later row most likely has a run here too, and is too far off for the CPU to foresee. */
	for (int x = from; x < MIN(to, from + FETCH_DISTANCE); x += CELL_BLOCK)
		__builtin_prefetch(sweep_pixel(sweep, x, y + SWEEP_ROWS_AHEAD));
	if (pixel >= ALPHA_MASK)
		fill(sweep_pixel(sweep, from, y), pixel, to - from);
	else
		tint(sweep_pixel(sweep, from, y), pixel, to - from);
}

/* Defines the sweep kernel of a table, from the kernels that it names. */
#define DEFINE_SWEEP(cover, stencil, fill, tint)                                                   \
	static uint32_t paint_edge(const struct sweep *tile, uint32_t *cells, uint32_t sum,        \
				   int from, int to, int y)                                        \
	{                                                                                          \
		return cover_and_stencil(cover, stencil, tile, cells, sum, from, to, y);           \
	}                                                                                          \
	static void paint_run(const struct sweep *tile, uint8_t coverage, int from, int to, int y) \
	{                                                                                          \
		fill_or_tint(fill, tint, tile, coverage, from, to, y);                             \
	}                                                                                          \
	static __attribute__((flatten)) void sweep(const struct sweep *tile)                       \
	{                                                                                          \
		sweep_rows(paint_edge, paint_run, tile);                                           \
	}

#endif
