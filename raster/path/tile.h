/* SPDX-License-Identifier: MIT */
/* A tile holds the cells of one part of a shape. Edges are added to it, then it is painted. */
#ifndef RASTER_PATH_TILE_H
#define RASTER_PATH_TILE_H

#include "raster/brush.h"
#include "raster/path/edges.h"

/* A tile is on the stack, of which a thread may have as little as 128 KiB. */
#define TILE_CELLS 16384

struct tile {
	struct cell_tile grid;
	const struct brush *brush;
	bool hard;
	uint64_t marks[MAX_TILE_ROWS];
	_Alignas(CACHE_LINE) uint32_t cells[CELL_BLOCK + TILE_CELLS];
};

/* Clears a tile for areas of up to this width. Returns how many of the rows it can hold. */
int tile_begin(struct tile *tile, const struct brush *brush, struct fill_rule rule, int width,
	       int rows);

/* The area is inside the canvas's clip. */
void tile_move(struct tile *tile, struct scanout_rect area);

void tile_add(struct tile *tile, const struct edge_batch *batches, size_t count);

/* Leaves the tile clear for the next area. */
void tile_paint(struct tile *tile);

#endif
