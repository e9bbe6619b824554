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
	struct flat_path *flat; /* It may be NULL. */
	struct ink ink;
};

/* This reads `cap=`, `join=` and `dash=`. What is not given stays as the caller has set it. */
void read_pen(struct args *args, struct pen *pen);

/* This tells whether scanout_draw_polyline() draws the same. */
bool is_plain_stroke(const struct pen *pen, const struct ink *ink);

/* Lines from each point to the next. The result is NULL after a failure. */
struct scanout_path *path_through(struct args *args, const struct scanout_point *points,
				  size_t count);
/* This is an empty path, or NULL after a failure. */
struct scanout_path *path_begin(struct args *args);

/*
 * This takes over the path, which may be NULL, and flattens what lies in `window` and in the
 * clip. The result is NULL after a failure, and while the statement is only checked.
 */
struct flat_path *flatten(struct args *args, struct item *item, struct scanout_path *path,
			  const struct scanout_path_options *options, struct scanout_rect window);

/*
 * A line or a polygon that <scanout/draw.h> can draw by itself need not be flat. This takes back a
 * failure to flatten one for its size, and it is then traced in each band, which takes no memory.
 */
void excuse_limit(struct args *args);

/* This flattens the path likewise, for all of the clip, and gives the item its bounds. */
void figure_trace(struct figure *figure, struct args *args, struct item *item,
		  struct scanout_path *path, const struct scanout_path_options *options);
void figure_paint(const struct figure *figure, const struct painter *painter);
void figure_finish(struct figure *figure);

#endif
