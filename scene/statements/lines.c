// SPDX-License-Identifier: MIT
/* A line is a polyline of two points, and a polygon is one that is filled. */
#include <math.h>

#include "raster/rect.h"
#include "scene/item.h"

struct polyline {
	struct scanout_color color;
	struct scanout_line_options options;
	struct scanout_shape_options filling;
	size_t count;
	struct scanout_point points[];
};

static void lay_out_polyline(struct args *args, struct item *item)
{
	size_t count = args->count / 2;
	struct polyline *line =
		item_allocate(item, args, sizeof(*line) + count * sizeof(line->points[0]));

	if (!line)
		return;
	line->count = count;
	line->options.last = read_flag(args, option(args, "last"));
	line->options.smooth = read_flag(args, option(args, "smooth"));
	line->options.width = read_thickness(args, option(args, "width"), 1);
	for (size_t i = 0; i < count; i++) {
		struct scanout_point point = read_point(args, &args->words[2 * i]);

		line->points[i] = point;
		/* The least reach allows for a DDA line's rounding into the next pixel. */
		item->bounds = rect_union(item->bounds,
					  box_around(point, fmax(line->options.width, 1) / 2));
	}
	line->color = read_color(args, &args->words[args->count - 1]);
}

static bool paint_polyline(const struct item *item, const struct painter *painter)
{
	const struct polyline *line = item->data;

	scanout_draw_polyline(painter->canvas, line->points, line->count,
			      painter_color(painter, line->color), &line->options);
	return true;
}

const struct kind line_kind = {
	.name = "line",
	.usage = "X1 Y1 X2 Y2 COLOR",
	.arguments = 5,
	.options = { "last", "smooth", "width" },
	.lay_out = lay_out_polyline,
	.paint = paint_polyline,
};

const struct kind polyline_kind = {
	.name = "polyline",
	.usage = "X Y X Y ... COLOR",
	.arguments = 5,
	.repeat = 2,
	.options = { "last", "smooth", "width" },
	.lay_out = lay_out_polyline,
	.paint = paint_polyline,
};

static void lay_out_polygon(struct args *args, struct item *item)
{
	struct polyline *outline;

	lay_out_polyline(args, item);
	outline = item->data;
	if (outline)
		outline->filling.hard_edges = !read_smooth(args, true);
}

static bool paint_polygon(const struct item *item, const struct painter *painter)
{
	const struct polyline *outline = item->data;

	scanout_draw_polygon(painter->canvas, outline->points, outline->count,
			     painter_color(painter, outline->color), &outline->filling);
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
};
