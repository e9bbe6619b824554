// SPDX-License-Identifier: MIT
/* Stores a copy of a terminal's cells, with bounds-checked access. */
#include "scene/terminal/cell_grid.h"

#include <string.h>

#include "base/error.h"

bool cell_grid_set(struct cell_grid *grid, const struct scanout_cell *cells, struct grid_size size,
		   struct scanout_error *error)
{
	struct scanout_cell *copy;
	size_t bytes;

	if (MIN(size.columns, size.rows) < 1 ||
	    MAX(size.columns, size.rows) > SCANOUT_MAX_CELLS_A_SIDE)
		return fail(error, SCANOUT_ERROR_LIMIT,
			    "a terminal has from 1 to %d cells a side, not %dx%d",
			    SCANOUT_MAX_CELLS_A_SIDE, size.columns, size.rows);
	bytes = (size_t)size.columns * (size_t)size.rows * sizeof(*cells);
	if (!(copy = realloc(grid->cells, bytes)))
		return fail_memory(error);
	*grid = (struct cell_grid){ memcpy(copy, cells, bytes), size, grid->revision + 1 };
	return true;
}

const struct scanout_cell *cell_grid_at(const struct cell_grid *grid, int column, int row)
{
	static const struct scanout_cell empty;

	if (!grid || column < 0 || column >= grid->size.columns || row >= grid->size.rows)
		return &empty;
	return &grid->cells[row * grid->size.columns + column];
}
