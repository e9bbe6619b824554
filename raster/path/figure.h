/* SPDX-License-Identifier: MIT */
/* A figure is anything that can trace its own edges. All smooth and wide drawing goes through it.
 */
#ifndef RASTER_PATH_FIGURE_H
#define RASTER_PATH_FIGURE_H

#include "raster/brush.h"
#include "raster/path/edges.h"

/* No more edges than this are held in memory at a time. */
#define MAX_HELD_EDGES 1000000

struct figure {
	/* It gives the same edges each time, or false if the shape is past a limit. */
	bool (*trace)(const void *shape, struct edges *edges);
	const void *shape;
	struct fill_rule rule;
};

/*
 * It is false, and has drawn nothing, if the tracing is. A figure with many edges borrows memory
 * for them, and with none to be had is traced again for each tile.
 */
bool figure_draw(const struct figure *figure, const struct brush *brush);

/* Paints edges that were traced beforehand, and cover nothing outside `bounds`. */
void batches_draw(const struct edge_batch *batches, size_t count, struct scanout_rect bounds,
		  struct fill_rule rule, const struct brush *brush);

#endif
