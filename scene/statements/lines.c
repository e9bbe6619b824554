// SPDX-License-Identifier: MIT
/* A line is a polyline of two points, and a polygon is one that is filled. */
#include "raster/rect.h"
#include "scene/figure.h"
#include "scene/item.h"

struct polyline {
	struct figure figure; /* With no flat path, it is drawn from its points. */
	struct scanout_line_options options;
	struct extent box;
	size_t count;
	struct scanout_point points[];
};

static struct polyline *read_polyline(struct args *args, struct item *item, double width)
{
	size_t count = args->count / 2;
	struct polyline *line =
		item_allocate(item, args, sizeof(*line) + count * sizeof(line->points[0]));
	struct extent box = { INFINITY, INFINITY, -INFINITY, -INFINITY };

	if (!line)
		return NULL;
	line->count = count;
	for (size_t i = 0; i < count; i++) {
		line->points[i] = read_point(args, &args->words[2 * i]);
		box = extent_with(box, line->points[i]);
	}
	line->box = box;
	item->box = box_of_extent(extent_grown(box, width / 2));
	line->figure.ink =
		read_ink(args, item, &args->words[args->count - 1], extent_grown(box, width / 2));
	return line;
}

/* The least reach allows for a DDA line's rounding into the next pixel. */
static void bound_points(struct item *item)
{
	const struct polyline *line = item->data;
	double reach = fmax(line->options.width, 1) / 2;

	item->bounds = rect_union(box_around(point_at(line->box.left, line->box.top), reach),
				  box_around(point_at(line->box.right, line->box.bottom), reach));
}

/* A path would squeeze such a line, where drawing it from its points keeps its slope. */
static bool goes_far(const struct polyline *line)
{
	return fmax(fmax(-line->box.left, -line->box.top),
		    fmax(line->box.right, line->box.bottom)) > FAR_AWAY;
}

static void trace_line(struct args *args, struct item *item, const struct pen *pen)
{
	struct polyline *line = item->data;
	bool is_closed =
		line->count > 2 && point_equal(line->points[0], line->points[line->count - 1]);
	struct scanout_path *path = path_through(args, line->points, line->count - is_closed);

	if (path && is_closed)
		scanout_path_close(path);
	figure_trace(&line->figure, args, item, path, &pen->options);
}

/* Returns a step towards `to` that is half a pixel long on the major axis. */
static struct scanout_point half_step(struct scanout_point from, struct scanout_point to)
{
	struct scanout_point way = point_minus(to, from);

	return point_times(way, 0.5 / fmax(fmax(fabs(way.x), fabs(way.y)), 1));
}

/* A stroke of one pixel is made to run through pixel centres, and to end where DDA would. */
static void follow_dda(struct polyline *line)
{
	struct scanout_point *first = line->points, *last = first + line->count - 1, lead, trail;

	for (struct scanout_point *at = first; at <= last; at++)
		*at = point_kept_near(point_at(floor(at->x) + 0.5, floor(at->y) + 0.5));
	lead = half_step(first[0], first[1]);
	trail = half_step(last[-1], last[0]);
	*first = point_minus(*first, lead);
	*last = point_along(*last, trail, line->options.last ? 1 : -1);
}

static void lay_out_polyline(struct args *args, struct item *item)
{
	double width = read_thickness(args, option(args, "width"), 1);
	struct pen pen = { .options = { .width = width > 0 ? width : 1,
					.join = SCANOUT_JOIN_ROUND } };
	struct polyline *line;
	bool is_thin, is_plain;

	pen.options.hard_edges = !read_flag(args, option(args, "smooth"));
	read_pen(args, &pen);
	if (!(line = read_polyline(args, item, pen.options.width)))
		return;
	line->options =
		(struct scanout_line_options){ .last = read_flag(args, option(args, "last")),
					       .smooth = !pen.options.hard_edges,
					       .width = width };
	is_thin = pen.options.hard_edges && width <= 1;
	is_plain = is_thin ? !pen.options.dash_count && !line->figure.ink.gradient
			   : is_plain_stroke(&pen, &line->figure.ink);
	if (args->failed)
		return;
	if (is_thin && !is_plain)
		follow_dda(line);
	if (!is_plain || !(is_thin || goes_far(line)))
		trace_line(args, item, &pen);
	if (is_plain && !line->figure.flat) {
		excuse_limit(args);
		bound_points(item);
	}
}

static bool paint_polyline(const struct item *item, const struct painter *painter)
{
	const struct polyline *line = item->data;

	if (line->figure.flat)
		figure_paint(&line->figure, painter);
	else
		scanout_draw_polyline(painter->canvas, line->points, line->count,
				      painter_color(painter, line->figure.ink.color),
				      &line->options);
	return true;
}

static void release_polyline(void *data)
{
	figure_finish(&((struct polyline *)data)->figure);
}

const struct kind line_kind = {
	.name = "line",
	.usage = "X1 Y1 X2 Y2 COLOR",
	.arguments = 5,
	.options = { "last", "smooth", "width", "cap", "join", "dash" },
	.lay_out = lay_out_polyline,
	.paint = paint_polyline,
	.release = release_polyline,
};

const struct kind polyline_kind = {
	.name = "polyline",
	.usage = "X Y X Y ... COLOR",
	.arguments = 5,
	.repeat = 2,
	.options = { "last", "smooth", "width", "cap", "join", "dash" },
	.lay_out = lay_out_polyline,
	.paint = paint_polyline,
	.release = release_polyline,
};

static void lay_out_polygon(struct args *args, struct item *item)
{
	struct scanout_path_options options = { .hard_edges = !read_smooth(args, true) };
	struct polyline *outline = read_polyline(args, item, 0);

	if (!outline || args->failed)
		return;
	outline->options.smooth = !options.hard_edges;
	figure_trace(&outline->figure, args, item,
		     path_through(args, outline->points, outline->count), &options);
	if (!outline->figure.flat && !outline->figure.ink.gradient) {
		excuse_limit(args);
		bound_points(item);
	}
}

static bool paint_polygon(const struct item *item, const struct painter *painter)
{
	const struct polyline *outline = item->data;

	if (outline->figure.flat)
		figure_paint(&outline->figure, painter);
	else
		scanout_draw_polygon(
			painter->canvas, outline->points, outline->count,
			painter_color(painter, outline->figure.ink.color),
			&(struct scanout_shape_options){ .hard_edges = !outline->options.smooth });
	return true;
}

const struct kind polygon_kind = {
	.name = "polygon",
	.usage = "X Y X Y X Y ... COLOR",
	.arguments = 7,
	.repeat = 2,
	.options = { "smooth" },
	.lay_out = lay_out_polygon,
	.paint = paint_polygon,
	.release = release_polyline,
};
