// SPDX-License-Identifier: MIT
/* Adds smooth or hard edges to a tile's cells, and sweeps them onto the canvas. */
#include "raster/path/tile.h"

#include <string.h>

#include "raster/kernels/sweep.h"

int tile_begin(struct tile *tile, const struct brush *brush, struct fill_rule rule, int width,
	       int rows)
{
	int pitch = (width + 2 * CELL_BLOCK - 1) & -CELL_BLOCK;

	rows = MIN(MIN(rows, MAX_TILE_ROWS), TILE_CELLS / pitch);
	tile->grid = (struct cell_tile){
		.cells = tile->cells + CELL_BLOCK,
		.pitch = pitch,
		.marks = tile->marks,
		.wrap = rule.even_odd ? WRAP_EVEN_ODD : 0,
		.stride = brush->canvas->stride,
		.pixel_bytes = format_bytes(brush->canvas->format),
		.color = brush->pixel,
	};
	tile->brush = brush;
	tile->hard = rule.hard;
	memset(tile->marks, 0, (size_t)rows * sizeof(*tile->marks));
	memset(tile->cells, 0, (size_t)(CELL_BLOCK + rows * pitch) * sizeof(*tile->cells));
	return rows;
}

void tile_move(struct tile *tile, struct scanout_rect area)
{
	tile->grid.x = area.x;
	tile->grid.y = area.y;
	tile->grid.width = area.width;
	tile->grid.height = area.height;
	tile->grid.pixels = canvas_at(tile->brush->canvas, area.x, area.y);
}

/* The arithmetic is exact, so two shapes agree on a centre that lies on a side that they share. */
static void add_hard_edge(const struct cell_tile *tile, int64_t x0, int64_t y0, int64_t x1,
			  int64_t y1)
{
	int64_t sign = y0 < y1 ? 1 : -1, across = (x1 - x0) * sign, down = (y1 - y0) * sign;
	int64_t first = MAX((MIN(y0, y1) + EDGE_PIXEL / 2 - 1) >> EDGE_BITS, tile->y);
	int64_t end = MIN((MAX(y0, y1) + EDGE_PIXEL / 2 - 1) >> EDGE_BITS, tile->y + tile->height);

	for (int64_t y = first; y < end; y++) {
		int64_t beyond = (x0 - tile->x * EDGE_PIXEL - EDGE_PIXEL / 2) * down +
				 (y * EDGE_PIXEL + EDGE_PIXEL / 2 - y0) * across;
		int64_t x = beyond > 0 ? (beyond - 1) / (down * EDGE_PIXEL) + 1 : 0;

		if (x >= tile->width)
			continue;
		tile->cells[(y - tile->y) * tile->pitch + x] += (uint32_t)sign << CELL_BITS;
		tile->marks[y - tile->y] |= UINT64_C(1) << x / CELL_BLOCK;
	}
}

void tile_add(struct tile *tile, const struct edge_batch *batches, size_t count)
{
	if (!tile->hard) {
		kernels()->accumulate(&tile->grid, batches, count);
		return;
	}
	for (const struct edge_batch *in = batches; in < batches + count; in++)
		for (int i = 0; i < in->count && box_reaches(in->box, tile_box(&tile->grid)); i++)
			add_hard_edge(&tile->grid, in->x0[i], in->y0[i], in->x1[i], in->y1[i]);
}

static uint32_t brush_edge(const struct cell_tile *grid, const void *brush, uint32_t sum, int from,
			   int to, int y)
{
	uint8_t coverage[MAX_TILE_WIDTH];

	sum = kernels()->cover(coverage, grid->cells + y * grid->pitch + from, sum, grid->wrap,
			       to - from);
	if (from < grid->width)
		brush_mask(brush, grid->x + from, grid->y + y, coverage,
			   MIN(to, grid->width) - from);
	return sum;
}

static void brush_between(const struct cell_tile *grid, const void *brush, uint8_t coverage,
			  int from, int to, int y)
{
	brush_run(brush, grid->x + from, grid->y + y, coverage, to - from);
}

void tile_paint(struct tile *tile)
{
	if (!tile->brush->shade && tile->brush->canvas->format == SCANOUT_FORMAT_XRGB8888)
		kernels()->sweep(&tile->grid);
	else
		sweep_rows(brush_edge, brush_between, &tile->grid, tile->brush);
}
