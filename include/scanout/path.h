/* SPDX-License-Identifier: MIT */
/*
 * A path is any number of contours, each made of lines and curves, as in SVG. It is built once and
 * can then be filled or stroked anywhere, at any size, and by several threads at a time.
 *
 * A pixel is blended once, by the share of its area that is covered. Curves are followed to within
 * 1/20 pixel, and an arc that a transform enlarges to within 5 millionths of its radius. Where a
 * path crosses or retraces itself inside one pixel, the areas that it winds round there are added
 * up, so such a pixel may be off. Coordinates are true within +-2^40, and are squeezed into that
 * range beyond it.
 */
#ifndef SCANOUT_PATH_H
#define SCANOUT_PATH_H

#include <scanout/paint.h>

/*
 * The most points in a path as it is built, where a cubic curve has three, and also once its curves
 * are flattened to lines.
 */
#define SCANOUT_PATH_MAX_POINTS 1000000
/* The most dashes in one stroke, visible or not. */
#define SCANOUT_PATH_MAX_DASHES 100000

struct scanout_path;

/*
 * Creates a path from SVG's path data, such as "M0 0 h10 a5 5 0 0 1 0 10 z", or with NULL an empty
 * one. The error for bad data gives the place in it.
 */
SCANOUT_API struct scanout_path *scanout_path_create(const char *data, struct scanout_error *error);

/* Frees the path. */
SCANOUT_API void scanout_path_destroy(struct scanout_path *path);

/*
 * The calls that add to a path go on from its current point, which at first is (0, 0). A path
 * remembers its first failure, such as a number that is not finite, and filling or stroking it then
 * reports that.
 */

/* Starts a new contour at (x, y). */
SCANOUT_API void scanout_path_move(struct scanout_path *path, double x, double y);

/* Adds a line from the current point to (x, y). */
SCANOUT_API void scanout_path_line(struct scanout_path *path, double x, double y);

/* Adds a quadratic Bezier curve to (x, y), with the control point (x1, y1). */
SCANOUT_API void scanout_path_quadratic(struct scanout_path *path, double x1, double y1, double x,
					double y);

/* Adds a cubic Bezier curve to (x, y), with the control points (x1, y1) and (x2, y2). */
SCANOUT_API void scanout_path_cubic(struct scanout_path *path, double x1, double y1, double x2,
				    double y2, double x, double y);
/*
 * Adds a part of the circle about (x, y), between two angles in degrees clockwise from 12 o'clock.
 * It runs backwards if `to` is the lesser, and for one turn at most. A line leads to its start,
 * unless the path is empty or has just been closed.
 */
SCANOUT_API void scanout_path_arc(struct scanout_path *path, double x, double y, double radius,
				  double from, double to);
/* Adds SVG's arc: the part of an ellipse, turned by `degrees`, that ends at (x, y). */
SCANOUT_API void scanout_path_elliptic(struct scanout_path *path, double x_radius, double y_radius,
				       double degrees, bool large, bool clockwise, double x,
				       double y);
/* Closes the contour with a line to its start, where a stroke then has a join and no caps. */
SCANOUT_API void scanout_path_close(struct scanout_path *path);

/* SVG's matrix(a, b, c, d, e, f), which takes (x, y) to (a x + c y + e, b x + d y + f). */
struct scanout_transform {
	double a, b, c, d, e, f;
};

enum scanout_cap {
	SCANOUT_CAP_BUTT,
	SCANOUT_CAP_ROUND,
	SCANOUT_CAP_SQUARE,
};

enum scanout_join {
	SCANOUT_JOIN_MITER,
	SCANOUT_JOIN_ROUND,
	SCANOUT_JOIN_BEVEL,
};

struct scanout_path_options {
	const struct scanout_transform *transform; /* moves the points, and not the pen */
	bool hard_edges; /* light just the pixels whose centres are inside */
	bool even_odd;	 /* fill by the even-odd rule, and not the non-zero one */

	/* The rest is the pen of a stroke. Its lengths are in the canvas's pixels. */
	double width; /* at most 1e9; 0 means 1 */
	enum scanout_cap cap;
	enum scanout_join join;
	/* In widths: a longer miter is a bevel. At most 1000, and 0 means 4. */
	double miter_limit;
	const double *dashes; /* on, off, on and so on, over and over; all 0 is a solid line */
	size_t dash_count;
	double dash_offset; /* how far into the dashes each contour starts */
	uint64_t reserved[4];
};

/*
 * Fills the path, closing each contour. Fails, having drawn nothing, for a path that has failed,
 * for a number that is not finite or is a negative length, and past a limit.
 */
SCANOUT_API bool scanout_fill_path(struct scanout_canvas *canvas, const struct scanout_path *path,
				   const struct scanout_paint *paint,
				   const struct scanout_path_options *options,
				   struct scanout_error *error);

/*
 * Strokes the path with the options' pen, centred on each contour. Fails, having drawn nothing, for
 * a path that has failed, for a number that is not finite or is a negative length, and past a
 * limit.
 */
SCANOUT_API bool scanout_stroke_path(struct scanout_canvas *canvas, const struct scanout_path *path,
				     const struct scanout_paint *paint,
				     const struct scanout_path_options *options,
				     struct scanout_error *error);

#endif
