/* SPDX-License-Identifier: MIT */
/* A figure is a path that is flattened as its statement is laid out, and the ink to paint it in. */
#ifndef SCENE_FIGURE_H
#define SCENE_FIGURE_H

#include "raster/path/flat.h"
#include "scene/ink.h"

struct pen {
	struct scanout_path_options options; /* A width of 0 fills the path. */
	double dashes[SCANOUT_MAX_DASH_LENGTHS];
};

struct figure {
	struct flat_path *flat; /* may be NULL */
	struct ink ink;
};

/* Reads `cap=`, `join=` and `dash=`. An absent cap or join keeps the caller's default. */
void read_pen(struct args *args, struct pen *pen);

/* Whether scanout_draw_polyline() would draw the same pixels. */
bool is_plain_stroke(const struct pen *pen, const struct ink *ink);

/* Returns a path through the points, or NULL after a failure. */
struct scanout_path *path_through(struct args *args, const struct scanout_point *points,
				  size_t count);
/* Returns an empty path, or NULL after a failure. */
struct scanout_path *path_begin(struct args *args);

/*
 * Flattens the part of `path` inside `window` and the clip, and destroys `path`, which may be NULL.
 * Returns NULL after a failure, if nothing can show, or while the statement is only checked.
 */
struct flat_path *flatten(struct args *args, struct item *item, struct scanout_path *path,
			  const struct scanout_path_options *options, struct scanout_rect window);

/*
 * Clears a failure to flatten that was due to the limit on edges. For lines and polygons that
 * <scanout/draw.h> can draw directly: they are then traced in each band, which takes no memory.
 */
void excuse_limit(struct args *args);

/* Calls flatten() for the whole clip, and sets the item's bounds. */
void figure_trace(struct figure *figure, struct args *args, struct item *item,
		  struct scanout_path *path, const struct scanout_path_options *options);
void figure_paint(const struct figure *figure, const struct painter *painter);
void figure_finish(struct figure *figure);

#endif
