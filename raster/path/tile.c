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

/* An edge from its top down. It is counted from the tile's corner, and has been cut to its rows. */
struct slope {
	int32_t x0, y0, x1, y1;
	int32_t top, bottom;
	int32_t sign;
};

/* One row of the tile, on the way down an edge. */
struct row {
	uint32_t *cells;
	uint64_t *marks;
	const uint8_t *pixels;
	ptrdiff_t pitch, stride;
	int pixel_bytes, width;
	bool clipped; /* The edge may leave the tile at a side. */
};

int tile_begin(struct tile *tile, int width, int rows)
{
	tile->pitch = (width + SPILL + CELL_BLOCK - 1) & -CELL_BLOCK;
	rows = MIN(MIN(rows, TILE_MAX_ROWS), TILE_CELLS / tile->pitch);
	memset(tile->marks, 0, (size_t)rows * sizeof(*tile->marks));
	memset(tile->cells, 0, (size_t)(rows * tile->pitch) * sizeof(*tile->cells));
	return rows;
}

static ALWAYS_INLINE void move_down(struct row *row, int rows)
{
	row->cells += rows * row->pitch;
	row->marks += rows;
	row->pixels += rows * row->stride;
}

/* What is left of the tile counts in its first cell, and what is right of it in a spare one. */
static ALWAYS_INLINE int column(const struct row *row, int x)
{
	return row->clipped ? CLAMP(x, 0, row->width) : x;
}

static ALWAYS_INLINE void add_cell(const struct row *row, int x, int32_t area)
{
	row->cells[column(row, x)] += (uint32_t)area;
}

/* The pixels are asked for now, since the CPU cannot foresee them. Any address is safe to ask for.
 */
static ALWAYS_INLINE void mark(const struct row *row, int first, int last)
{
	*row->marks |= (UINT64_C(2) << (unsigned)column(row, last) / CELL_BLOCK) -
		       (UINT64_C(1) << (unsigned)column(row, first) / CELL_BLOCK);
	__builtin_prefetch(row->pixels + column(row, last) * row->pixel_bytes);
}

static ALWAYS_INLINE int32_t whole_cell(int32_t height)
{
	return height * (1 << (CELL_BITS - EDGE_BITS));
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
static ALWAYS_INLINE void add_narrow(const struct row *row, int64_t rise, int32_t left,
				     int32_t right, int32_t height)
{
	int x = left >> EDGE_BITS;
	int32_t enter = left & FRACTION, leave = enter + (right - left);
	int32_t last = corner(rise, MAX(leave, EDGE_PIXEL) - EDGE_PIXEL);
	int32_t moment = height * (enter + leave) >> (2 * EDGE_BITS + 1 - CELL_BITS);

	add_cell(row, x, whole_cell(height) - moment + last);
	add_cell(row, x + 1, moment - 2 * last);
	add_cell(row, x + 2, last);
	mark(row, x, x + 2);
}

/* A piece across several columns is a corner, an even ramp, and another corner. */
static ALWAYS_INLINE void add_wide(const struct row *row, int64_t rise, int32_t left, int32_t right,
				   int32_t height)
{
	int first = left >> EDGE_BITS, last = right >> EDGE_BITS, x = column(row, first + 1);
	int32_t before = corner(rise, EDGE_PIXEL - (left & FRACTION));
	int32_t after = corner(rise, right & FRACTION);
	int64_t level =
		rise * (x - first) + (rise * (EDGE_PIXEL / 2 - (left & FRACTION)) >> EDGE_BITS);

	add_cell(row, first, before);
	for (int end = column(row, last); x < end; x++, level += rise) {
		row->cells[x] += (uint32_t)((int32_t)(level >> LEVEL_BITS) - before);
		before = (int32_t)(level >> LEVEL_BITS);
	}
	add_cell(row, last, whole_cell(height) - after - before);
	add_cell(row, last + 1, after);
	mark(row, first, last + 1);
}

static ALWAYS_INLINE void add_piece(const struct row *row, int64_t rise, int32_t from, int32_t to,
				    int32_t height, bool narrow)
{
	int32_t left = MIN(from, to), right = MAX(from, to);

	if (narrow || (left ^ right) >> EDGE_BITS == 0)
		add_narrow(row, rise, left, right, height);
	else
		add_wide(row, rise, left, right, height);
}

static ALWAYS_INLINE int32_t crossing(const struct slope *edge, int64_t run, int32_t y)
{
	return edge->x0 + (int32_t)((y - edge->y0) * run >> RUN_BITS);
}

/* Where it crosses a row depends on the edge alone, and not on the row that the tile starts at. */
static ALWAYS_INLINE void add_rows(struct row row, const struct slope *edge, bool narrow,
				   bool clipped)
{
	double across = edge->x1 - edge->x0, down = edge->y1 - edge->y0,
	       steepness = down / fabs(across);
	/* Across for each step down, and the signed level that is gained for each pixel across. */
	int64_t run = (int64_t)(across / down * (1 << RUN_BITS));
	int64_t rise =
		(int64_t)(MIN(steepness, EDGE_PIXEL) * (1 << CELL_BITS) * (1 << LEVEL_BITS)) *
		edge->sign;
	int32_t top = edge->top, from = crossing(edge, run, top);

	row.clipped = clipped;
	for (int32_t next = (top | FRACTION) + 1; next < edge->bottom;
	     top = next, next += EDGE_PIXEL) {
		int32_t to = crossing(edge, run, next);

		add_piece(&row, rise, from, to, (next - top) * edge->sign, narrow);
		move_down(&row, 1);
		from = to;
	}
	add_piece(&row, rise, from,
		  edge->bottom == edge->y1 ? edge->x1 : crossing(edge, run, edge->bottom),
		  (edge->bottom - top) * edge->sign, narrow);
}

static ALWAYS_INLINE void add_upright(struct row row, const struct slope *edge, int32_t x)
{
	for (int32_t top = edge->top, next; top < edge->bottom; top = next, move_down(&row, 1)) {
		int32_t height, beyond;

		next = MIN((top | FRACTION) + 1, edge->bottom);
		height = (next - top) * edge->sign;
		beyond = height * (x & FRACTION) >> (2 * EDGE_BITS - CELL_BITS);
		add_cell(&row, x >> EDGE_BITS, whole_cell(height) - beyond);
		add_cell(&row, (x >> EDGE_BITS) + 1, beyond);
		mark(&row, x >> EDGE_BITS, (x >> EDGE_BITS) + 1);
	}
}

static __attribute__((noinline)) void add_clipped(const struct row *row, const struct slope *edge,
						  bool narrow)
{
	add_rows(*row, edge, narrow, true);
}

static ALWAYS_INLINE void add_smooth(struct row row, struct slope edge)
{
	int32_t left = MIN(edge.x0, edge.x1), right = MAX(edge.x0, edge.x1);
	bool narrow = right - left < MAX(edge.y1 - edge.y0, EDGE_PIXEL);

	move_down(&row, edge.top >> EDGE_BITS);
	if (left >= row.width * EDGE_PIXEL)
		return;
	/* An edge that is left of the tile might as well run down its side. */
	if (right <= MAX(left, 0))
		add_upright(row, &edge, right <= 0 ? 0 : right);
	else if (left < 0 || right > row.width * EDGE_PIXEL)
		add_clipped(&(struct row[]){ row }[0], &(struct slope[]){ edge }[0], narrow);
	else if (narrow)
		add_rows(row, &edge, true, false);
	else
		add_rows(row, &edge, false, false);
}

/* The arithmetic is exact, so two shapes agree on a centre that lies on a side that they share. */
static ALWAYS_INLINE void add_hard(struct row row, struct slope edge)
{
	int64_t across = edge.x1 - edge.x0, down = edge.y1 - edge.y0, pixel = down * EDGE_PIXEL;
	int first = (edge.top + EDGE_PIXEL / 2 - 1) >> EDGE_BITS;

	row.clipped = true;
	move_down(&row, first);
	for (int32_t y = first * EDGE_PIXEL + EDGE_PIXEL / 2; y < edge.bottom; y += EDGE_PIXEL) {
		int64_t beyond = (edge.x0 - EDGE_PIXEL / 2) * down + (y - edge.y0) * across;
		int x = beyond > 0 ? (int)((beyond + pixel - 1) / pixel) : 0;

		add_cell(&row, x, whole_cell(edge.sign * EDGE_PIXEL));
		mark(&row, x, x);
		move_down(&row, 1);
	}
}

static ALWAYS_INLINE struct slope slope_of(struct edge edge, struct edge_box tile)
{
	int32_t up = -(edge.y1 < edge.y0), swap = (edge.x0 ^ edge.x1) & up;
	int32_t y0 = MIN(edge.y0, edge.y1) - tile.top, y1 = MAX(edge.y0, edge.y1) - tile.top;

	return (struct slope){ (edge.x0 ^ swap) - tile.left,
			       y0,
			       (edge.x1 ^ swap) - tile.left,
			       y1,
			       MAX(y0, 0),
			       MIN(y1, tile.bottom - tile.top),
			       up | 1 };
}

void tile_add(struct tile *tile, const struct edge_batch *batches, size_t count)
{
	const struct scanout_canvas *canvas = tile->brush->canvas;
	struct scanout_rect area = tile->area;
	struct edge_box box = { area.x * EDGE_PIXEL, area.y * EDGE_PIXEL,
				(area.x + area.width) * EDGE_PIXEL,
				(area.y + area.height) * EDGE_PIXEL };
	struct row first = { tile->cells, tile->marks,	  canvas_at(canvas, area.x, area.y),
			     tile->pitch, canvas->stride, format_bytes(canvas->format),
			     area.width,  false };

	for (const struct edge_batch *batch = batches; batch < batches + count; batch++) {
		if (batch->box.bottom <= box.top || batch->box.top >= box.bottom ||
		    batch->box.left >= box.right)
			continue;
		for (int i = 0; i < batch->count; i++) {
			struct slope edge = slope_of(batch->edges[i], box);

			if (edge.top >= edge.bottom)
				continue;
			if (tile->rule.hard)
				add_hard(first, edge);
			else
				add_smooth(first, edge);
		}
	}
}

static uint32_t brush_edge(const struct sweep *sweep, uint32_t *cells, uint32_t sum, int from,
			   int to, int y)
{
	const struct tile *tile = sweep->context;
	uint8_t coverage[TILE_MAX_WIDTH + CELL_BLOCK];

	sum = kernels()->cover(coverage, cells + from, sum, sweep->wrap, to - from);
	if (from < sweep->width)
		brush_mask(tile->brush, tile->area.x + from, tile->area.y + y, coverage,
			   MIN(to, sweep->width) - from);
	return sum;
}

static void brush_between(const struct sweep *sweep, uint8_t coverage, int from, int to, int y)
{
	const struct tile *tile = sweep->context;

	brush_run(tile->brush, tile->area.x + from, tile->area.y + y, coverage, to - from);
}

void tile_paint(struct tile *tile)
{
	const struct brush *brush = tile->brush;
	const struct scanout_canvas *canvas = brush->canvas;
	struct sweep sweep = {
		.cells = tile->cells,
		.marks = tile->marks,
		.pitch = tile->pitch,
		.width = tile->area.width,
		.rows = tile->area.height,
		.wrap = tile->rule.even_odd ? WRAP_EVEN_ODD : 0,
		.pixels = canvas_at(canvas, tile->area.x, tile->area.y),
		.stride = canvas->stride,
		.pixel = brush->pixel,
		.context = tile,
	};

	if (!brush->shade && canvas->format == SCANOUT_FORMAT_XRGB8888)
		kernels()->sweep(&sweep);
	else
		sweep_rows(brush_edge, brush_between, &sweep);
}
