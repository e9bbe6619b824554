// SPDX-License-Identifier: MIT
/* Traces a figure's edges, and paints them tile by tile. */
#include "raster/path/figure.h"

#include <stdlib.h>
#include <string.h>

#include "raster/path/tile.h"

/* Enough for a ring that fills a screen. */
#define STACK_BATCHES 32

struct held {
	struct edges edges;
	struct edge_batch *on_heap;
	bool whole;
	struct edge_batch on_stack[STACK_BATCHES];
};

/* Where a tile gets its edges: from batches if there are any, and otherwise from the figure. */
struct source {
	const struct edge_batch *batches;
	size_t count;
	const struct figure *figure;
	struct fill_rule rule;
};

struct stream {
	struct edges edges;
	struct tile *tile;
};

static void flush_to_tile(struct edges *edges)
{
	struct stream *stream = CONTAINER_OF(edges, struct stream, edges);

	tile_add(stream->tile, edges->batches, edges->count);
	edges->count = 0;
}

static void trace_into(struct tile *tile, struct scanout_rect area, const struct figure *figure)
{
	struct edge_batch batch;
	struct stream stream = { { .batches = &batch, .capacity = 1, .when_full = flush_to_tile },
				 tile };

	edges_begin(&stream.edges, area, figure->rule.hard);
	figure->trace(figure->shape, &stream.edges);
	edges_finish(&stream.edges);
	flush_to_tile(&stream.edges);
}

static void draw_tiles(const struct source *source, struct scanout_rect bounds,
		       const struct brush *brush)
{
	struct scanout_rect clip = brush->canvas->clip, area = rect_intersect(bounds, clip);
	int bottom = area.y + area.height, right, width, rows;
	struct tile tile;

	if (rect_is_empty(area))
		return;
	/* The kernels are fastest on whole cache lines, and zero coverage changes no pixel. */
	right = MIN((area.x + area.width + CELL_BLOCK - 1) & -CELL_BLOCK, clip.x + clip.width);
	area.x = MAX(area.x & -CELL_BLOCK, clip.x);
	width = MIN(right - area.x, MAX_TILE_WIDTH);
	rows = tile_begin(&tile, brush, source->rule, width, area.height);
	for (int y = area.y; y < bottom; y += rows) {
		for (int x = area.x; x < right; x += width) {
			struct scanout_rect part = { x, y, MIN(width, right - x),
						     MIN(rows, bottom - y) };

			tile_move(&tile, part);
			if (source->batches)
				tile_add(&tile, source->batches, source->count);
			else
				trace_into(&tile, part, source->figure);
			tile_paint(&tile);
		}
	}
}

void batches_draw(const struct edge_batch *batches, size_t count, struct scanout_rect bounds,
		  struct fill_rule rule, const struct brush *brush)
{
	draw_tiles(&(struct source){ batches, count, NULL, rule }, bounds, brush);
}

/* With no more room the edges are dropped, but their bounds are still found. */
static void grow_batches(struct edges *edges)
{
	struct held *held = CONTAINER_OF(edges, struct held, edges);
	size_t capacity = MIN(4 * edges->capacity, MAX_HELD_EDGES / BATCH_EDGES);
	struct edge_batch *larger = held->whole && capacity > edges->capacity
					    ? realloc(held->on_heap, capacity * sizeof(*larger))
					    : NULL;

	if (!larger) {
		held->whole = false;
		edges->count = 0;
		return;
	}
	if (!held->on_heap)
		memcpy(larger, held->on_stack, sizeof(held->on_stack));
	edges->batches = held->on_heap = larger;
	edges->capacity = capacity;
}

bool figure_draw(const struct figure *figure, const struct brush *brush)
{
	struct held held;
	bool traced;

	held.edges = (struct edges){ .batches = held.on_stack,
				     .capacity = STACK_BATCHES,
				     .when_full = grow_batches };
	held.on_heap = NULL;
	held.whole = true;
	edges_begin(&held.edges, brush->canvas->clip, figure->rule.hard);
	traced = figure->trace(figure->shape, &held.edges);
	edges_finish(&held.edges);
	if (traced && brush_shows(brush))
		draw_tiles(&(struct source){ held.whole ? held.edges.batches : NULL,
					     held.edges.count, figure, figure->rule },
			   edges_bounds(&held.edges), brush);
	free(held.on_heap);
	return traced;
}
