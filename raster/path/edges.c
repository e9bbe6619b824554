// SPDX-License-Identifier: MIT
/*
 * Converts edges to fixed point, and collects them in batches.
 *
 * The window decides which edges are kept, and never where they lie, so it changes no pixel.
 */
#include "raster/path/edges.h"

/* An edge that starts further out than this reaches no canvas. Any nearer one fits 32 bits. */
#define NEAR (SCANOUT_MAX_SIDE + 2 * MAX_EDGE)

static const struct edge_box nowhere = { INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN };

static int32_t to_fixed(double coordinate)
{
	return (int32_t)(coordinate * EDGE_PIXEL + copysign(0.5, coordinate));
}

static void open_batch(struct edges *edges)
{
	if (edges->count == edges->capacity)
		edges->when_full(edges);
	edges->open = &edges->batches[edges->count];
	edges->open->count = 0;
}

void edges_begin(struct edges *edges, struct scanout_rect window, bool hard)
{
	edges->window = extent_of_rect(window);
	edges->tolerance = hard ? HARD_TOLERANCE : SMOOTH_TOLERANCE;
	edges->box = nowhere;
	edges->count = 0;
	edges->has_failed = false;
	open_batch(edges);
}

/* The kernels take whole batches, so the rest of one is filled with its first point. */
static struct edge_box complete(struct edge_batch *batch)
{
	struct edge_box box = nowhere;

	for (int i = batch->count; i < BATCH_EDGES; i++) {
		batch->x0[i] = batch->x1[i] = batch->x0[0];
		batch->y0[i] = batch->y1[i] = batch->y0[0];
	}
	for (int i = 0; i < BATCH_EDGES; i++) {
		int32_t x0 = batch->x0[i], y0 = batch->y0[i], x1 = batch->x1[i], y1 = batch->y1[i];
		struct edge_box its = { MIN(x0, x1), MIN(y0, y1), MAX(x0, x1), MAX(y0, y1) };

		box = (struct edge_box){ MIN(box.left, its.left), MIN(box.top, its.top),
					 MAX(box.right, its.right), MAX(box.bottom, its.bottom) };
	}
	return batch->box = box;
}

void edges_finish(struct edges *edges)
{
	struct edge_box box, all = edges->box;

	if (!edges->open->count)
		return;
	box = complete(edges->open);
	if (box.bottom <= to_fixed(edges->window.top) || box.top >= to_fixed(edges->window.bottom))
		return;
	edges->box = (struct edge_box){ MIN(all.left, box.left), MIN(all.top, box.top),
					MAX(all.right, box.right), MAX(all.bottom, box.bottom) };
	edges->count += box.left < to_fixed(edges->window.right);
}

static NEVER_INLINE void next_batch(struct edges *edges)
{
	edges_finish(edges);
	open_batch(edges);
}

/* A horizontal edge adds no area, so the next edge overwrites it. */
static ALWAYS_INLINE void keep(struct edges *edges, struct scanout_point from,
			       struct scanout_point to)
{
	struct edge_batch *batch = edges->open;
	int32_t start = to_fixed(from.y), end = to_fixed(to.y);
	int i = batch->count;

	batch->x0[i] = to_fixed(from.x);
	batch->y0[i] = start;
	batch->x1[i] = to_fixed(to.x);
	batch->y1[i] = end;
	batch->count = i + (start != end);
	if (batch->count == BATCH_EDGES)
		next_batch(edges);
}

/* NOLINTNEXTLINE(misc-no-recursion): each call halves the edge, so it ends within 40 */
static NEVER_INLINE void add_long_or_far(struct edges *edges, struct scanout_point from,
					 struct scanout_point to)
{
	struct extent span = extent_between(from, to), window = edges->window;

	if (span.bottom <= window.top || span.top >= window.bottom)
		return;
	if (span.left >= window.right) {
		edges->box.right = MAX(edges->box.right, to_fixed(window.right));
	} else if (span.right <= window.left) {
		/* Left of the window, only the rows that an edge crosses matter. */
		keep(edges, point_at(window.left, CLAMP(from.y, window.top, window.bottom)),
		     point_at(window.left, CLAMP(to.y, window.top, window.bottom)));
	} else {
		edges_add(edges, from, point_halfway(from, to));
		edges_add(edges, point_halfway(from, to), to);
	}
}

/* NOLINTNEXTLINE(misc-no-recursion) */
void edges_add(struct edges *edges, struct scanout_point from, struct scanout_point to)
{
	if (fabs(to.x - from.x) <= MAX_EDGE && fabs(to.y - from.y) <= MAX_EDGE &&
	    fabs(from.x) <= NEAR && fabs(from.y) <= NEAR)
		keep(edges, from, to);
	else
		add_long_or_far(edges, from, to);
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
