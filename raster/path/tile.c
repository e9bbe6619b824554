// SPDX-License-Identifier: MIT
#include "raster/path/tile.h"

#include <stdlib.h>
#include <string.h>

#include "raster/kernels/sweep.h"

#define FRACTION (EDGE_PIXEL - 1)
#define RUN_BITS 30
/* A ramp's level has this many more bits than a cell. */
#define LEVEL_BITS 16
/* An edge on the right of the last pixel writes this many cells beyond it. */
#define SPILL 3

/* An edge from its top down, with x counted from the left of the tile. */
struct slope {
	int32_t x0, y0, x1, y1;
	int32_t sign;
	int64_t run;  /* across for each step down, with RUN_BITS after the point */
	int64_t rise; /* the signed level that it gains for each pixel across */
};

/* One row of cells, as an edge that may leave the tile sees it. */
struct row {
	uint32_t *cells;
	int width;
	bool clipped;
};

int tile_begin(struct tile *tile, int width, int rows)
{
	tile->pitch = (width + SPILL + CELL_BLOCK - 1) & -CELL_BLOCK;
	rows = MIN(MIN(rows, TILE_MAX_ROWS), TILE_CELLS / tile->pitch);
	memset(tile->marks, 0, (size_t)rows * sizeof(*tile->marks));
	memset(tile->cells, 0, (size_t)(rows * tile->pitch) * sizeof(*tile->cells));
	return rows;
}

/* What is left of the tile counts in its first cell, and what is right of it in a spare one. */
static ALWAYS_INLINE int column(struct row row, int x)
{
	return row.clipped ? CLAMP(x, 0, row.width) : x;
}

static ALWAYS_INLINE void add_cell(struct row row, int x, int32_t area)
{
	row.cells[column(row, x)] += (uint32_t)area;
}

static ALWAYS_INLINE uint64_t marks_of(struct row row, int first, int last)
{
	return (UINT64_C(2) << (unsigned)column(row, last) / CELL_BLOCK) -
	       (UINT64_C(1) << (unsigned)column(row, first) / CELL_BLOCK);
}

/* The area of the triangle that an edge cuts off a pixel's corner, within this width of it. */
static ALWAYS_INLINE int32_t corner(int64_t rise, int32_t width)
{
	return (int32_t)(width * width * rise >> (2 * EDGE_BITS + LEVEL_BITS + 1));
}

/*
 * A piece within two columns has three cells. They add up to its height, their centre of mass is
 * its middle, and the last is a corner, which settles all three with no branch.
 */
static ALWAYS_INLINE uint64_t add_steep(struct row row, int64_t rise, int32_t left, int32_t right,
					int32_t height)
{
	int x = left >> EDGE_BITS;
	int32_t enter = left & FRACTION, leave = enter + (right - left);
	int32_t last = corner(rise, MAX(leave, EDGE_PIXEL) - EDGE_PIXEL);
	int32_t moment = height * (enter + leave) >> (2 * EDGE_BITS + 1 - CELL_BITS);

	add_cell(row, x, height * (1 << (CELL_BITS - EDGE_BITS)) - moment + last);
	add_cell(row, x + 1, moment - 2 * last);
	add_cell(row, x + 2, last);
	return marks_of(row, x, x + 2);
}

/* A piece across several columns is a corner, an even ramp, and another corner. */
static ALWAYS_INLINE uint64_t add_shallow(struct row row, int64_t rise, int32_t left, int32_t right,
					  int32_t height)
{
	int first = left >> EDGE_BITS, last = right >> EDGE_BITS, x = column(row, first + 1);
	int32_t before = corner(rise, EDGE_PIXEL - (left & FRACTION));
	int32_t after = corner(rise, right & FRACTION);
	int64_t level =
		rise * (x - first) + (rise * (EDGE_PIXEL / 2 - (left & FRACTION)) >> EDGE_BITS);

	add_cell(row, first, before);
	for (int end = column(row, last); x < end; x++, level += rise) {
		row.cells[x] += (uint32_t)((int32_t)(level >> LEVEL_BITS) - before);
		before = (int32_t)(level >> LEVEL_BITS);
	}
	add_cell(row, last, height * (1 << (CELL_BITS - EDGE_BITS)) - after - before);
	add_cell(row, last + 1, after);
	return marks_of(row, first, last + 1);
}

static ALWAYS_INLINE uint64_t add_piece(struct row row, int64_t rise, int32_t from, int32_t to,
					int32_t height, bool steep)
{
	int32_t left = MIN(from, to), right = MAX(from, to);

	if (steep || (left ^ right) >> EDGE_BITS == 0)
		return add_steep(row, rise, left, right, height);
	return add_shallow(row, rise, left, right, height);
}

/* Where it crosses a row depends on the edge alone, and not on the row that the tile starts at. */
static ALWAYS_INLINE void add_rows(struct tile *tile, const struct slope *edge, bool steep,
				   bool clipped)
{
	int32_t top = MAX(edge->y0, tile->area.y * EDGE_PIXEL);
	int32_t bottom = MIN(edge->y1, (tile->area.y + tile->area.height) * EDGE_PIXEL);
	int32_t end = bottom == edge->y1
			      ? edge->x1
			      : edge->x0 + (int32_t)((bottom - edge->y0) * edge->run >> RUN_BITS);
	int32_t from = edge->x0 + (int32_t)((top - edge->y0) * edge->run >> RUN_BITS);
	int y = (top >> EDGE_BITS) - tile->area.y;
	ptrdiff_t pitch = tile->pitch;
	struct row row = { tile->cells + y * pitch, tile->area.width, clipped };
	uint64_t *marks = tile->marks + y;

	for (int32_t next = (top | FRACTION) + 1; next < bottom; top = next, next += EDGE_PIXEL) {
		int32_t to = edge->x0 + (int32_t)((next - edge->y0) * edge->run >> RUN_BITS);

		*marks++ |= add_piece(row, edge->rise, from, to, (next - top) * edge->sign, steep);
		row.cells += pitch;
		from = to;
	}
	*marks |= add_piece(row, edge->rise, from, end, (bottom - top) * edge->sign, steep);
}

static ALWAYS_INLINE struct slope slope_of(struct edge edge, int32_t left)
{
	bool down = edge.y0 < edge.y1;

	return (struct slope){
		.x0 = (down ? edge.x0 : edge.x1) - left,
		.y0 = MIN(edge.y0, edge.y1),
		.x1 = (down ? edge.x1 : edge.x0) - left,
		.y1 = MAX(edge.y0, edge.y1),
		.sign = down ? 1 : -1,
	};
}

static ALWAYS_INLINE void add_smooth(struct tile *tile, struct slope edge)
{
	int32_t across = edge.x1 - edge.x0, down = edge.y1 - edge.y0;
	double steepness = (double)down / MAX(abs(across), 1);

	edge.run = (int64_t)((double)across / down * (1 << RUN_BITS));
	/* A steeper edge moves by under one unit a row, and so cuts off no corner. */
	edge.rise = (int64_t)(MIN(steepness, EDGE_PIXEL) * 0x1p32) * edge.sign;
	if (MIN(edge.x0, edge.x1) < 0 || MAX(edge.x0, edge.x1) > tile->area.width * EDGE_PIXEL)
		add_rows(tile, &edge, abs(across) < down, true);
	else if (abs(across) < down)
		add_rows(tile, &edge, true, false);
	else
		add_rows(tile, &edge, false, false);
}

/* The arithmetic is exact, so two shapes agree on a centre that lies on a side that they share. */
static void add_hard(struct tile *tile, struct slope edge)
{
	int64_t across = edge.x1 - edge.x0, down = edge.y1 - edge.y0, pixel = down * EDGE_PIXEL;
	int first = MAX((edge.y0 + EDGE_PIXEL / 2 - 1) >> EDGE_BITS, tile->area.y);
	int end =
		MIN((edge.y1 + EDGE_PIXEL / 2 - 1) >> EDGE_BITS, tile->area.y + tile->area.height);

	for (int y = first; y < end; y++) {
		int64_t crossing = (edge.x0 - EDGE_PIXEL / 2) * down +
				   (y * EDGE_PIXEL + EDGE_PIXEL / 2 - edge.y0) * across;
		int x = crossing > 0 ? (int)((crossing + pixel - 1) / pixel) : 0;
		struct row row = { tile->cells + (y - tile->area.y) * tile->pitch, tile->area.width,
				   true };

		add_cell(row, x, edge.sign * (1 << CELL_BITS));
		tile->marks[y - tile->area.y] |= marks_of(row, x, x);
	}
}

void tile_add(struct tile *tile, const struct edge_batch *batches, size_t count, bool hard)
{
	int32_t left = tile->area.x * EDGE_PIXEL, right = left + tile->area.width * EDGE_PIXEL;
	int32_t top = tile->area.y * EDGE_PIXEL, bottom = top + tile->area.height * EDGE_PIXEL;

	for (const struct edge_batch *batch = batches; batch < batches + count; batch++) {
		if (batch->box.bottom <= top || batch->box.top >= bottom ||
		    batch->box.left >= right)
			continue;
		for (int i = 0; i < batch->count; i++) {
			struct slope edge = slope_of(batch->edges[i], left);

			if (edge.y1 <= top || edge.y0 >= bottom)
				continue;
			if (hard)
				add_hard(tile, edge);
			else
				add_smooth(tile, edge);
		}
	}
}

/* What the sweep needs to paint with a brush, on a canvas of any format. */
struct brushwork {
	const struct brush *brush;
	int x, y;
};

static uint32_t brush_edge(const struct sweep *sweep, uint32_t *cells, uint32_t sum, int from,
			   int to, int y)
{
	const struct brushwork *work = sweep->context;
	uint8_t coverage[TILE_MAX_WIDTH + CELL_BLOCK];

	sum = kernels()->cover(coverage, cells + from, sum, sweep->wrap, to - from);
	if (from < sweep->width)
		brush_mask(work->brush, work->x + from, work->y + y, coverage,
			   MIN(to, sweep->width) - from);
	return sum;
}

static void brush_between(const struct sweep *sweep, uint8_t coverage, int from, int to, int y)
{
	const struct brushwork *work = sweep->context;

	brush_run(work->brush, work->x + from, work->y + y, coverage, to - from);
}

void tile_paint(struct tile *tile, const struct brush *brush, bool even_odd)
{
	const struct scanout_canvas *canvas = brush->canvas;
	struct sweep sweep = {
		.cells = tile->cells,
		.marks = tile->marks,
		.pitch = tile->pitch,
		.width = tile->area.width,
		.rows = tile->area.height,
		.wrap = even_odd ? WRAP_EVEN_ODD : 0,
		.pixels = canvas_at(canvas, tile->area.x, tile->area.y),
		.stride = canvas->stride,
		.pixel_shift = format_bytes(canvas->format) / 2,
		.pixel = brush->pixel,
		.context = &(struct brushwork){ brush, tile->area.x, tile->area.y },
	};

	if (!brush->shade && canvas->format == SCANOUT_FORMAT_XRGB8888)
		kernels()->sweep(&sweep);
	else
		sweep_rows(brush_edge, brush_between, &sweep);
}
