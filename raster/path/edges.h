/* SPDX-License-Identifier: MIT */
/*
 * Every shape is traced into straight edges in fixed point, of which those that can matter inside
 * a window are kept. Their order means nothing, but together they must form closed loops.
 */
#ifndef RASTER_PATH_EDGES_H
#define RASTER_PATH_EDGES_H

#include "raster/kernels/cells.h"
#include "raster/path/point.h"

#define SMOOTH_TOLERANCE (1.0 / 24)
/* A hard edge has no soft pixel to hide an error in: a centre is in or out. */
#define HARD_TOLERANCE (1.0 / EDGE_PIXEL)

struct fill_rule {
	bool even_odd;
	bool hard; /* An edge covers just the pixels whose centres are to its right. */
};

struct edges {
	struct extent window;
	double tolerance; /* how far a chord may lie from its curve */
	struct scanout_point start, pen;
	struct edge_box box; /* whole once edges_finish() has been called */
	struct edge_batch *batches;
	size_t count, capacity;	 /* of batches */
	struct edge_batch *open; /* the next of them, which is being filled and is not counted */
	/* Makes room for one more, by raising the capacity or by setting the count to 0. */
	void (*when_full)(struct edges *edges);
	bool has_failed; /* `when_full` may set it, so that a long tracing ends early. */
};

/* The caller has set `batches`, `capacity` and `when_full`. */
void edges_begin(struct edges *edges, struct scanout_rect window, bool hard);
void edges_finish(struct edges *edges);

/* The points must be within a few times FAR_AWAY. */
void edges_add(struct edges *edges, struct scanout_point from, struct scanout_point to);

static inline void edges_move(struct edges *edges, struct scanout_point to)
{
	edges->start = edges->pen = to;
}

static inline void edges_line(struct edges *edges, struct scanout_point to)
{
	edges_add(edges, edges->pen, to);
	edges->pen = to;
}

static inline void edges_close(struct edges *edges)
{
	edges_line(edges, edges->start);
}

/* The pixels of the window that finished edges can cover. */
struct scanout_rect edges_bounds(const struct edges *edges);

#endif
