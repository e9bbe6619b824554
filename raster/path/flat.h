/* SPDX-License-Identifier: MIT */
/* A flat path has been filled or stroked down to straight edges, once, to be painted many times. */
#ifndef RASTER_PATH_FLAT_H
#define RASTER_PATH_FLAT_H

#include <scanout/path.h>

#include "raster/path/point.h"

/*
 * What shows of a flat path may have this many edges. They may cross this many rows and columns
 * more than plain lines between as many points could.
 */
#define FLAT_MAX_EDGES	1000000
#define FLAT_MAX_LENGTH 20000000

struct flat_path;

/*
 * The flat path paints what scanout_fill_path() or scanout_stroke_path() would, clipped to
 * `window`. Keeps no pointer. Fails as they do, past the limits above, and if out of memory.
 */
struct flat_path *flat_path_create(const struct scanout_path *path,
				   const struct scanout_path_options *options, bool stroked,
				   struct scanout_rect window, struct scanout_error *error);
void flat_path_destroy(struct flat_path *flat);

/* The path paints nothing outside these bounds. */
struct scanout_rect flat_path_bounds(const struct flat_path *flat);

/* Counts edges and dashes, plus any excess length, scaled by the ratio of the two limits. */
size_t flat_path_cost(const struct flat_path *flat);

void flat_path_draw(struct scanout_canvas *canvas, const struct flat_path *flat,
		    const struct scanout_paint *paint);

/* Returns the bounding box of a path without its stroke. An empty path has left > right. */
struct extent path_extent(const struct scanout_path *path,
			  const struct scanout_transform *transform);

#endif
