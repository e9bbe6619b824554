// SPDX-License-Identifier: MIT
/* The window decides which edges are kept, and never where they lie, so it changes no pixel. */
#include "raster/path/edges.h"

/* Any canvas is in this range, and the difference of two points in it fits 31 bits. */
#define LOWEST	(-16384)
#define HIGHEST 81920

static const struct edge_box nowhere = { INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN };

static struct edge_box box_union(struct edge_box a, struct edge_box b)
{
	return (struct edge_box){ MIN(a.left, b.left), MIN(a.top, b.top), MAX(a.right, b.right),
				  MAX(a.bottom, b.bottom) };
}

static struct edge_batch *start_batch(struct edges *edges)
{
	struct edge_batch *batch = &edges->batches[edges->count++];

	batch->box = nowhere;
	batch->count = 0;
	return batch;
}

void edges_begin(struct edges *edges, struct scanout_rect window, bool hard)
{
	edges->window = extent_of_rect(window);
	edges->tolerance = hard ? HARD_TOLERANCE : SMOOTH_TOLERANCE;
	edges->box = nowhere;
	edges->count = 0;
	edges->has_failed = false;
	start_batch(edges);
}

void edges_finish(struct edges *edges)
{
	edges->box = box_union(edges->box, edges->batches[edges->count - 1].box);
}

static __attribute__((noinline)) struct edge_batch *next_batch(struct edges *edges)
{
	edges_finish(edges);
	if (edges->count == edges->capacity)
		edges->when_full(edges);
	return start_batch(edges);
}

/* A cast rounds towards 0, so it is given nothing negative. */
static int32_t to_fixed(double coordinate)
{
	return (int32_t)(coordinate * EDGE_PIXEL + (0.5 - LOWEST * EDGE_PIXEL)) +
	       LOWEST * EDGE_PIXEL;
}

static ALWAYS_INLINE void keep(struct edges *edges, struct edge edge)
{
	struct edge_batch *batch = &edges->batches[edges->count - 1];

	if (edge.y0 == edge.y1)
		return;
	if (batch->count == BATCH_EDGES)
		batch = next_batch(edges);
	batch->edges[batch->count++] = edge;
	batch->box = box_union(batch->box,
			       (struct edge_box){ MIN(edge.x0, edge.x1), MIN(edge.y0, edge.y1),
						  MAX(edge.x0, edge.x1), MAX(edge.y0, edge.y1) });
}

/* An edge to the left of the window tells only of the rows that it passes. */
static void keep_on_left(struct edges *edges, double from, double to)
{
	struct extent window = edges->window;
	int32_t x = to_fixed(window.left);

	keep(edges, (struct edge){ x, to_fixed(CLAMP(from, window.top, window.bottom)), x,
				   to_fixed(CLAMP(to, window.top, window.bottom)) });
}

/* NOLINTNEXTLINE(misc-no-recursion): each call halves the edge, so it ends within 30 */
void edges_add(struct edges *edges, struct scanout_point from, struct scanout_point to)
{
	struct extent span = extent_between(from, to);

	if (span.bottom <= edges->window.top || span.top >= edges->window.bottom)
		return;
	if (span.left >= edges->window.right) {
		edges->box.right = MAX(edges->box.right, to_fixed(edges->window.right));
	} else if (span.right <= edges->window.left) {
		keep_on_left(edges, from.y, to.y);
	} else if (MIN(span.left, span.top) < LOWEST || MAX(span.right, span.bottom) > HIGHEST) {
		edges_add(edges, from, point_halfway(from, to));
		edges_add(edges, point_halfway(from, to), to);
	} else {
		keep(edges, (struct edge){ to_fixed(from.x), to_fixed(from.y), to_fixed(to.x),
					   to_fixed(to.y) });
	}
}

struct scanout_rect edges_bounds(const struct edges *edges)
{
	struct edge_box box = edges->box;
	int x = MAX(box.left >> EDGE_BITS, (int)edges->window.left);
	int y = MAX(box.top >> EDGE_BITS, (int)edges->window.top);
	int right = MIN((box.right + EDGE_PIXEL - 1) >> EDGE_BITS, (int)edges->window.right);
	int bottom = MIN((box.bottom + EDGE_PIXEL - 1) >> EDGE_BITS, (int)edges->window.bottom);

	return x < right && y < bottom ? (struct scanout_rect){ x, y, right - x, bottom - y }
				       : (struct scanout_rect){ 0 };
}
