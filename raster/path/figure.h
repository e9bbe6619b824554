/* SPDX-License-Identifier: MIT */
/* A figure is a shape that traces its own edges. All smooth and wide drawing uses one. */
#ifndef RASTER_PATH_FIGURE_H
#define RASTER_PATH_FIGURE_H

#include "raster/brush.h"
#include "raster/path/edges.h"

/* No more edges than this are held in memory at a time. */
#define MAX_HELD_EDGES 1000000

struct figure {
	/* Must add the same edges each time. Returns false if the shape is past a limit. */
	bool (*trace)(const void *shape, struct edges *edges);
	const void *shape;
	struct fill_rule rule;
};

/*
 * Returns false, having drawn nothing, if the tracing fails. A figure with many edges allocates
 * memory for them; if that fails, it is traced again for each tile.
 */
bool figure_draw(const struct figure *figure, const struct brush *brush);

/* Paints edges that were traced beforehand, and cover nothing outside `bounds`. */
void batches_draw(const struct edge_batch *batches, size_t count, struct scanout_rect bounds,
		  struct fill_rule rule, const struct brush *brush);

#endif
