/* SPDX-License-Identifier: MIT */
/*
 * A tile turns edges into coverage. Each edge adds, with the sign of its direction, the area that
 * is to its right in each pixel. A cell holds how much more that is than in the pixel before, so
 * only the cells along the edge are written, and a running sum along the row gives the coverage.
 * The sums are whole numbers, so it makes no difference where a tile starts.
 */
#ifndef RASTER_PATH_TILE_H
#define RASTER_PATH_TILE_H

#include "raster/brush.h"
#include "raster/kernels/kernels.h"
#include "raster/path/edges.h"

#define TILE_CELLS    16384
#define TILE_MAX_ROWS 128
/* A row's blocks fit one word of marks, and two rows are never a whole page apart. */
#define TILE_MAX_WIDTH (62 * CELL_BLOCK)

struct tile {
	const struct brush *brush;
	struct fill_rule rule;
	struct scanout_rect area;
	int pitch;		       /* in cells */
	uint64_t marks[TILE_MAX_ROWS]; /* a bit for each block of cells that has been written */
	_Alignas(CACHE_LINE) uint32_t cells[TILE_CELLS];
};

/* Clears a tile for areas of up to this width, and gives how many of the rows it can take. */
int tile_begin(struct tile *tile, int width, int rows);

void tile_add(struct tile *tile, const struct edge_batch *batches, size_t count);

/* Paints the tile's area, and leaves it clear for the next. */
void tile_paint(struct tile *tile);

#endif
