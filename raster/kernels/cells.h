/* SPDX-License-Identifier: MIT */
/*
 * What the rasteriser's kernels work on. Each edge adds, with the sign of its direction, the area
 * that is to its right in each pixel. A cell holds how much more that is than in the pixel before,
 * so only the cells along the edge are written, and a running sum along the row gives the coverage.
 * The sums are whole numbers, so it makes no difference where a tile starts.
 */
#ifndef RASTER_KERNELS_CELLS_H
#define RASTER_KERNELS_CELLS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/util.h"

#define EDGE_BITS  14
#define EDGE_PIXEL (1 << EDGE_BITS)
/* No edge that slopes is longer than this many pixels, across or down. */
#define MAX_EDGE    1024
#define BATCH_EDGES 16

struct edge_box {
	int32_t left, top, right, bottom;
};

/* Edges that are traced in turn lie close together, so a tile can pass over many at a time. */
struct edge_batch {
	struct edge_box box;
	int count;
	int32_t x0[BATCH_EDGES], y0[BATCH_EDGES], x1[BATCH_EDGES], y1[BATCH_EDGES];
};

/* A pixel that is wound round once sums to 1 << CELL_BITS. Cells come in whole blocks. */
#define CELL_BITS  18
#define CELL_BLOCK 16
/* A row's blocks fit one word of marks, and two rows are never a whole page apart. */
#define MAX_TILE_WIDTH (62 * CELL_BLOCK)
#define MAX_TILE_ROWS  32
/* This many cells before a row's first take all that is left of the tile. */
#define LEFT_CELLS 2

struct cell_tile {
	int x, y, width, height;
	/* Each row has a spare block, which starts with what is right of the tile. */
	uint32_t *cells;
	int pitch;
	uint64_t *marks; /* for each row, a bit for each block that has been written */
	int wrap;	 /* as for cell_coverage() */
	uint8_t *pixels;
	ptrdiff_t stride;
	int pixel_bytes;
	uint32_t color;
};

/* Shifted up by this much, a sum loses its even windings. The nonzero rule shifts by 0. */
#define WRAP_EVEN_ODD (31 - CELL_BITS)
/* Coverage is worked out in 16 bits, of which this many are after the point. */
#define SHARE_BITS 14

static inline uint8_t cell_coverage(uint32_t sum, int wrap)
{
	int32_t share = (int32_t)(sum << wrap) >> (wrap + CELL_BITS - SHARE_BITS);

	share = MIN(MAX(share, -share), 1 << SHARE_BITS);
	return (uint8_t)((share * 255 + (1 << (SHARE_BITS - 1))) >> SHARE_BITS);
}

/* The tile's own box, in the units of an edge. */
static inline struct edge_box tile_box(const struct cell_tile *tile)
{
	return (struct edge_box){ tile->x * EDGE_PIXEL, tile->y * EDGE_PIXEL,
				  (tile->x + tile->width) * EDGE_PIXEL,
				  (tile->y + tile->height) * EDGE_PIXEL };
}

/* Edges to the left of a box count in it too. */
static inline bool box_reaches(struct edge_box edges, struct edge_box box)
{
	return edges.bottom > box.top && edges.top < box.bottom && edges.left < box.right;
}

#endif
