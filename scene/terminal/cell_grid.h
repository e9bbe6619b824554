/* SPDX-License-Identifier: MIT */
/* The cells that `terminal` statements show. */
#ifndef SCENE_TERMINAL_CELL_GRID_H
#define SCENE_TERMINAL_CELL_GRID_H

#include <scanout/cell.h>

struct grid_size {
	int columns, rows;
};

/* All zero is empty. */
struct cell_grid {
	struct scanout_cell *cells; /* row by row */
	struct grid_size size;
	uint64_t revision;
};

/* Replaces the grid's cells with a copy of these. A failure leaves the old ones. */
bool cell_grid_set(struct cell_grid *grid, const struct scanout_cell *cells, struct grid_size size,
		   struct scanout_error *error);

/* The cell is empty if it lies outside the grid, or if the grid is NULL. */
const struct scanout_cell *cell_grid_at(const struct cell_grid *grid, int column, int row);

static inline uint64_t cell_grid_revision(const struct cell_grid *grid)
{
	return grid ? grid->revision : 0;
}

#endif
