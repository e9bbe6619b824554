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
typedef uint32_t sweep_edge(const struct cell_tile *tile, const void *context, uint32_t sum,
			    int from, int to, int y);
typedef void sweep_run(const struct cell_tile *tile, const void *context, uint8_t coverage,
		       int from, int to, int y);

static ALWAYS_INLINE uint32_t *tile_pixel(const struct cell_tile *tile, int x, int y)
{
	return (uint32_t *)(tile->pixels + y * tile->stride) + x;
}

static ALWAYS_INLINE void sweep_rows(sweep_edge *edge, sweep_run *run,
				     const struct cell_tile *given, const void *context)
{
	struct cell_tile tile = *given;

	for (int y = 0; y < tile.height; y++) {
		uint32_t *left = tile.cells + y * tile.pitch - LEFT_CELLS, sum = left[0] + left[1];
		uint64_t marks = tile.marks[y];

		tile.marks[y] = left[0] = left[1] = 0;
		while (marks) {
			/* Adding the lowest mark carries to the end of its run. */
			uint64_t carried = marks + (marks & -marks);
			int from = __builtin_ctzll(marks) * CELL_BLOCK;
			int to = __builtin_ctzll(carried) * CELL_BLOCK, next;

			marks &= carried;
			next = __builtin_ctzll(marks | UINT64_C(1) << 63) * CELL_BLOCK;
			next = MIN(next, tile.width);
			sum = edge(&tile, context, sum, from, to, y);
			if (sum && to < next && cell_coverage(sum, tile.wrap))
				run(&tile, context, cell_coverage(sum, tile.wrap), to, next, y);
		}
	}
}

/* A sweep_edge for the tile's colour, out of a table's own kernels. */
static ALWAYS_INLINE uint32_t cover_and_stencil(cover_kernel *cover, stencil_kernel *stencil,
						const struct cell_tile *tile, uint32_t sum,
						int from, int to, int y)
{
	uint8_t coverage[CELL_BLOCK] = { 0 };

	for (int x = from; x < to; x += CELL_BLOCK) {
		sum = cover(coverage, tile->cells + y * tile->pitch + x, sum, tile->wrap,
			    CELL_BLOCK);
		if (x + CELL_BLOCK <= tile->width)
			stencil(tile_pixel(tile, x, y), coverage, tile->color, CELL_BLOCK);
		else if (x < tile->width)
			portable_stencil(tile_pixel(tile, x, y), coverage, tile->color,
					 tile->width - x);
	}
	return sum;
}

/* A sweep_run for the tile's colour, out of a table's own kernels. */
static ALWAYS_INLINE void fill_or_tint(fill_kernel *fill, fill_kernel *tint,
				       const struct cell_tile *tile, uint8_t coverage, int from,
				       int to, int y)
{
	uint32_t pixel =
		alpha_covered(tile->color >> 24, coverage) << 24 | (tile->color & RGB_MASK);

	/* A later row probably has a run here too, out of the hardware prefetcher's reach. */
	for (int x = from; x < MIN(to, from + FETCH_DISTANCE); x += CELL_BLOCK)
		__builtin_prefetch(tile_pixel(tile, x, y + SWEEP_ROWS_AHEAD));
	if (pixel >= ALPHA_MASK)
		fill(tile_pixel(tile, from, y), pixel, to - from);
	else
		tint(tile_pixel(tile, from, y), pixel, to - from);
}

/* Defines a table's sweep(), from its sweep_edge and the two kernels for a run. */
#define DEFINE_SWEEP(edge, fill, tint)                                                             \
	static void paint_run(const struct cell_tile *tile, const void *context, uint8_t coverage, \
			      int from, int to, int y)                                             \
	{                                                                                          \
		(void)context;                                                                     \
		fill_or_tint(fill, tint, tile, coverage, from, to, y);                             \
	}                                                                                          \
	static __attribute__((flatten)) void sweep(const struct cell_tile *tile)                   \
	{                                                                                          \
		sweep_rows(edge, paint_run, tile, NULL);                                           \
	}

#endif
