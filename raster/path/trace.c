// SPDX-License-Identifier: MIT
/* Checks a path's options, and implements scanout_fill_path() and scanout_stroke_path(). */
#include "raster/path/trace.h"

#include "base/error.h"
#include "raster/path/dasher.h"
#include "raster/path/walk.h"

static bool fill_piece(void *edges, const struct piece *piece)
{
	edges_add(edges, piece->from, piece->to);
	return true;
}

static bool stroke_piece(void *dasher, const struct piece *piece)
{
	return dasher_add(dasher, piece);
}

static void stroke_end(void *dasher, bool closed)
{
	dasher_end(dasher, closed);
}

static bool trace_path(const void *data, struct edges *edges)
{
	const struct path_shape *shape = data;
	struct walk walk = { .transform = shape->options->transform,
			     .tolerance = edges->tolerance,
			     .add = fill_piece,
			     .context = edges };
	struct dasher dasher;
	enum walk_result result;

	if (shape->stroked) {
		dasher_init(&dasher, edges, shape->options);
		if (shape->options->hard_edges)
			walk.nudge = HARD_NUDGE;
		walk.reach = stroke_reach(shape->options);
		walk.for_stroke = true;
		walk.add = stroke_piece;
		walk.end = stroke_end;
		walk.context = &dasher;
	}
	result = path_walk(shape->path, &walk);
	if (shape->stroked && shape->dashes)
		*shape->dashes = dasher.cuts / 2;
	switch (result) {
	case WALK_STOPPED:
		return fail(shape->error, SCANOUT_ERROR_LIMIT,
			    "the stroke has over %d dashes; make them longer, or the path shorter",
			    SCANOUT_PATH_MAX_DASHES);
	case WALK_TOO_LONG:
		return fail(
			shape->error, SCANOUT_ERROR_LIMIT,
			"the path's curves come to over %d points; draw it smaller, or split it",
			SCANOUT_PATH_MAX_POINTS);
	default:
		return true;
	}
}

static bool is_length(double value)
{
	return value >= 0 && isfinite(value);
}

static bool pen_is_sound(const struct scanout_path_options *pen)
{
	for (size_t i = 0; i < pen->dash_count; i++)
		if (!is_length(pen->dashes[i]))
			return false;
	return is_length(pen->width) && is_length(pen->miter_limit) && isfinite(pen->dash_offset);
}

bool path_figure(struct figure *figure, struct path_shape *shape)
{
	static const struct scanout_path_options usual;
	const struct scanout_path_options *options = shape->options ? shape->options : &usual;
	const struct scanout_transform *by = options->transform;

	shape->options = options;
	*figure = (struct figure){ trace_path,
				   shape,
				   { options->even_odd && !shape->stroked, options->hard_edges } };
	if (by && !(isfinite(by->a) && isfinite(by->b) && isfinite(by->c) && isfinite(by->d) &&
		    isfinite(by->e) && isfinite(by->f)))
		return fail(shape->error, SCANOUT_ERROR_INVALID,
			    "the path's transform has a number that is infinite or NaN");
	if (shape->stroked &&
	    (options->cap > SCANOUT_CAP_SQUARE || options->join > SCANOUT_JOIN_BEVEL))
		return fail(shape->error, SCANOUT_ERROR_INVALID,
			    "the stroke's cap or join is not a SCANOUT_CAP or a SCANOUT_JOIN");
	if (shape->stroked && !pen_is_sound(options))
		return fail(
			shape->error, SCANOUT_ERROR_INVALID,
			"the stroke has a width, a miter limit or a dash that is negative, infinite or NaN");
	return path_check(shape->path, shape->error);
}

static bool draw_path(struct scanout_canvas *canvas, struct path_shape shape,
		      const struct scanout_paint *paint)
{
	struct figure figure;
	struct brush brush;

	if (!path_figure(&figure, &shape) || !paint_check(paint, shape.error))
		return false;
	brush_init(&brush, canvas, paint);
	return figure_draw(&figure, &brush);
}

bool scanout_fill_path(struct scanout_canvas *canvas, const struct scanout_path *path,
		       const struct scanout_paint *paint,
		       const struct scanout_path_options *options, struct scanout_error *error)
{
	return draw_path(canvas, (struct path_shape){ path, options, false, .error = error },
			 paint);
}

bool scanout_stroke_path(struct scanout_canvas *canvas, const struct scanout_path *path,
			 const struct scanout_paint *paint,
			 const struct scanout_path_options *options, struct scanout_error *error)
{
	return draw_path(canvas, (struct path_shape){ path, options, true, .error = error }, paint);
}
