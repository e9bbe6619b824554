/* SPDX-License-Identifier: MIT */
/*
 * The kernel that adds edges to cells. It is written once, as plain.h is, in stages that have no
 * branches: sixteen edges are set up at a time, each is cut into a slice for each row, and the
 * areas of many slices are worked out together. Only the last additions go one by one.
 */
#ifndef RASTER_KERNELS_ACCUMULATE_H
#define RASTER_KERNELS_ACCUMULATE_H

#include "raster/kernels/kernels.h"

/* Across a tile, x has this many bits after the point. Within a pixel it needs fewer. */
#define ACROSS_BITS 19
#define WITHIN_BITS 12
#define WITHIN	    (1 << WITHIN_BITS)
/* An edge that starts further than this from a tile does not reach it. */
#define OUT_OF_REACH ((MAX_EDGE + 64) * EDGE_PIXEL)
/* A steeper edge cuts too little off a pixel's corner to show. */
#define MAX_STEEPNESS 512

#define SLICE_GROUP 8
#define SLICE_LANES 16
#define MANY_SLICES 128
#define MAX_SLICES  (MANY_SLICES + MAX_TILE_ROWS + SLICE_LANES)

/* A batch of edges, each from its top down, and counted from the tile's corner. */
struct slopes {
	int32_t top[BATCH_EDGES], bottom[BATCH_EDGES], rows[BATCH_EDGES];
	int32_t least[BATCH_EDGES], most[BATCH_EDGES]; /* its x at either end */
	/* Where its line enters the first row, and how far that moves for each row. */
	uint32_t enter[BATCH_EDGES], step[BATCH_EDGES];
	int32_t up[BATCH_EDGES];   /* -1 if it was traced upwards, and its areas are negative */
	int32_t rise[BATCH_EDGES]; /* the area that a pixel gains over the one before */
};

/* A slice is the part of an edge in one row. */
struct slices {
	_Alignas(CACHE_LINE) int32_t row[MAX_SLICES];
	int32_t left[MAX_SLICES], right[MAX_SLICES], height[MAX_SLICES], rise[MAX_SLICES];
};

/* A slice adds to two cells at each of its ends, and its rise to every cell between those. */
struct areas {
	_Alignas(CACHE_LINE) int32_t first[MAX_SLICES];
	int32_t last[MAX_SLICES];
	uint32_t at_first[2][MAX_SLICES], at_last[2][MAX_SLICES];
	int32_t first_block[MAX_SLICES], last_block[MAX_SLICES];
	int32_t wanted[MAX_SLICES]; /* the offset of its last pixel, to prefetch */
};

static ALWAYS_INLINE int32_t least_of(int32_t a, int32_t b)
{
	return MIN(a, b);
}

static ALWAYS_INLINE int32_t most_of(int32_t a, int32_t b)
{
	return MAX(a, b);
}

static ALWAYS_INLINE int32_t clamped(int32_t value, int32_t low, int32_t high)
{
	return least_of(most_of(value, low), high);
}

/* Where an edge crosses a row depends on the edge alone, and not on where the tile is. */
static ALWAYS_INLINE void set_up_slopes(struct slopes *restrict out,
					const struct edge_batch *restrict in, struct edge_box box)
{
	for (int i = 0; i < BATCH_EDGES; i++) {
		int32_t from = in->x0[i], to = in->x1[i], start = in->y0[i], end = in->y1[i];
		int32_t across = start < end ? to - from : from - to;
		int32_t x = clamped(start < end ? from : to, box.left - OUT_OF_REACH,
				    box.right + OUT_OF_REACH) -
			    box.left;
		int32_t y =
			clamped(least_of(start, end), box.top - OUT_OF_REACH, box.bottom) - box.top;
		int32_t top = most_of(y, 0),
			bottom = clamped(most_of(start, end), box.top, box.bottom) - box.top;
		float down = (float)most_of(most_of(start - end, end - start), 1);
		float run = (float)across / down,
		      steepness = down / (float)most_of(most_of(across, -across), 1);
		float to_next_row = (float)(EDGE_PIXEL - (y & (EDGE_PIXEL - 1)));
		float lead = run * MIN(to_next_row, down) * (1 << (ACROSS_BITS - EDGE_BITS));
		uint32_t step = (uint32_t)(int32_t)(CLAMP(run, -MAX_EDGE - 1, MAX_EDGE + 1) *
						    (1 << ACROSS_BITS));
		int32_t rise = (int32_t)(MIN(steepness, MAX_STEEPNESS) * (1 << CELL_BITS) + 0.5F);
		int32_t least = least_of(x, x + across),
			shows = (top < bottom) & (least < box.right - box.left);

		out->top[i] = top;
		out->bottom[i] = bottom;
		out->rows[i] =
			(((bottom + EDGE_PIXEL - 1) >> EDGE_BITS) - (top >> EDGE_BITS)) & -shows;
		out->least[i] = least * (1 << (ACROSS_BITS - EDGE_BITS));
		out->most[i] = most_of(x, x + across) * (1 << (ACROSS_BITS - EDGE_BITS));
		out->enter[i] = ((uint32_t)x << (ACROSS_BITS - EDGE_BITS)) +
				(uint32_t)(int32_t)lead +
				(uint32_t)((top >> EDGE_BITS) - (y >> EDGE_BITS) - 1) * step;
		out->step[i] = step;
		out->up[i] = -(end < start);
		out->rise[i] = end < start ? -rise : rise;
	}
}

/* Writes whole groups. The next edge's slices overwrite the excess. */
static ALWAYS_INLINE void cut_slices(struct slices *restrict out, int at,
				     const struct slopes *restrict in, int edge)
{
	int32_t top = in->top[edge], bottom = in->bottom[edge], least = in->least[edge],
		most = in->most[edge];
	uint32_t enter = in->enter[edge], step = in->step[edge];
	int32_t up = in->up[edge], rise = in->rise[edge], done = 0;

	do {
#pragma GCC unroll 1
		for (int i = 0; i < SLICE_GROUP; i++) {
			int32_t row = (top >> EDGE_BITS) + done + i;
			int32_t height = least_of((row + 1) * EDGE_PIXEL, bottom) -
					 most_of(row * EDGE_PIXEL, top);
			uint32_t x = enter + (uint32_t)(done + i) * step;

			out->row[at + done + i] = row;
			out->left[at + done + i] =
				clamped(least_of((int32_t)x, (int32_t)(x + step)), least, most);
			out->right[at + done + i] =
				clamped(most_of((int32_t)x, (int32_t)(x + step)), least, most);
			out->height[at + done + i] = (height ^ up) - up;
			out->rise[at + done + i] = rise;
		}
		done += SLICE_GROUP;
	} while (done < in->rows[edge]);
}

/* A product that overflows is one that goes unused. */
static ALWAYS_INLINE int32_t times(int32_t a, int32_t b, int shift)
{
	return (int32_t)((uint32_t)a * (uint32_t)b) >> shift;
}

/* The area of the triangle that an edge cuts off a pixel's corner, within this width of it. */
static ALWAYS_INLINE int32_t corner(int32_t rise, int32_t width)
{
	return times(times(rise, width, WITHIN_BITS), width, WITHIN_BITS + 1);
}

/* The cells of a slice add up to just its height, so rounding leaves nothing behind in the row. */
static ALWAYS_INLINE void find_areas(struct areas *restrict out, const struct slices *restrict in,
				     int count, const struct cell_tile *tile)
{
	for (int i = 0; i < ((count + SLICE_LANES - 1) & -SLICE_LANES); i++) {
		int32_t first = in->left[i] >> ACROSS_BITS, last = in->right[i] >> ACROSS_BITS;
		int32_t enter = in->left[i] >> (ACROSS_BITS - WITHIN_BITS) & (WITHIN - 1);
		int32_t leave = in->right[i] >> (ACROSS_BITS - WITHIN_BITS) & (WITHIN - 1);
		int32_t rise = in->rise[i], height = in->height[i];
		int32_t within =
			times(height, enter + leave, EDGE_BITS + WITHIN_BITS + 1 - CELL_BITS);
		/* The areas of the first pixel and the second, and what the last lacks. */
		int32_t one = first < last ? corner(rise, WITHIN - enter) : 0;
		int32_t two =
			first + 1 < last ? times(rise, WITHIN * 3 / 2 - enter, WITHIN_BITS) : one;
		int32_t lack = first < last ? corner(rise, leave) : within;
		int32_t between = times(rise, most_of(last - first - 2, 0), 0);
		int32_t unseen = times(rise, most_of(least_of(last, 0) - first - 2, 0), 0);
		int32_t end = tile->pitch - CELL_BLOCK, row = times(in->row[i], tile->pitch, 0);

		out->first[i] =
			(int32_t)((uint32_t)row + (uint32_t)clamped(first, -LEFT_CELLS, end));
		out->last[i] = (int32_t)((uint32_t)row + (uint32_t)clamped(last, -LEFT_CELLS, end));
		out->at_first[0][i] = (uint32_t)one;
		out->at_first[1][i] = (uint32_t)two - (uint32_t)one + (uint32_t)unseen;
		out->at_last[0][i] = ((uint32_t)height << (CELL_BITS - EDGE_BITS)) -
				     (uint32_t)lack - (uint32_t)two - (uint32_t)between;
		out->at_last[1][i] = (uint32_t)lack;
		out->first_block[i] = (int32_t)((uint32_t)clamped(first, 0, end - 1) / CELL_BLOCK);
		out->last_block[i] =
			(int32_t)((uint32_t)clamped(last + 1, 0, end - 1) / CELL_BLOCK);
		out->wanted[i] =
			(int32_t)((uint32_t)in->row[i] * (uint32_t)tile->stride +
				  (uint32_t)(clamped(last + 1, 0, end - 1) * tile->pixel_bytes));
	}
}

/* The spare block has room for the end of the last group. */
static ALWAYS_INLINE void add_rise(uint32_t *cells, int count, int32_t rise)
{
	for (; count > 0; count -= SLICE_GROUP, cells += SLICE_GROUP)
#pragma GCC unroll 1
		for (int i = 0; i < SLICE_GROUP; i++)
			cells[i] += (uint32_t)(rise & -(i < count));
}

static inline void add_slices(const struct cell_tile *given, struct slices *slices, int count)
{
	struct cell_tile tile = *given;
	uint8_t wide[MAX_SLICES];
	struct areas areas;
	int wide_count = 0;

	/* The last vector is worked out whole. */
	for (int i = count; i < count + SLICE_LANES; i++)
		slices->row[i] = slices->left[i] = slices->right[i] = slices->height[i] =
			slices->rise[i] = 0;
	find_areas(&areas, slices, count, &tile);
	for (int i = 0; i < count; i++) {
		uint32_t *first = tile.cells + areas.first[i], *last = tile.cells + areas.last[i];

		/* Two in a row would become one vector, whose load would stall. */
		first[0] += areas.at_first[0][i];
		last[0] += areas.at_last[0][i];
		first[1] += areas.at_first[1][i];
		last[1] += areas.at_last[1][i];
		tile.marks[slices->row[i]] |= (UINT64_C(2) << areas.last_block[i]) -
					      (UINT64_C(1) << areas.first_block[i]);
		__builtin_prefetch(tile.pixels + areas.wanted[i]);
		wide[wide_count] = (uint8_t)i;
		wide_count += first + 2 < last;
	}
	for (const uint8_t *i = wide; i < wide + wide_count; i++)
		add_rise(tile.cells + areas.first[*i] + 2, areas.last[*i] - areas.first[*i] - 2,
			 slices->rise[*i]);
}

static inline void plain_accumulate(const struct cell_tile *tile, const struct edge_batch *batches,
				    size_t batch_count)
{
	struct edge_box box = tile_box(tile);
	struct slices slices;
	int count = 0;

	for (const struct edge_batch *batch = batches; batch < batches + batch_count; batch++) {
		struct slopes slopes;

		if (!box_reaches(batch->box, box))
			continue;
		set_up_slopes(&slopes, batch, box);
		for (int i = 0; i < batch->count; i++) {
			cut_slices(&slices, count, &slopes, i);
			count += slopes.rows[i];
			if (count >= MANY_SLICES) {
				add_slices(tile, &slices, count);
				count = 0;
			}
		}
	}
	add_slices(tile, &slices, count);
}

#endif
