// SPDX-License-Identifier: MIT
/* The statements that fill a box: background, pixel, rect and noise. */
#include "raster/shapes.h"
#include "scene/figure.h"
#include "scene/item.h"

struct fill {
	struct rounded_box shape;
	struct figure figure; /* Only a border with dashes or joins of its own has a flat path. */
	struct scanout_color bottom;
	bool has_bottom;
};

static struct fill *lay_out_fill(struct args *args, struct item *item, struct scanout_rect box)
{
	struct fill *fill = item_allocate(item, args, sizeof(*fill));

	if (!fill)
		return NULL;
	fill->shape = rounded_box_of(box, 0);
	fill->figure.ink = read_ink(args, item, &args->words[args->count - 1], fill->shape.box);
	item->bounds = item->box = box;
	item->opaque = ink_is_opaque(&fill->figure.ink);
	item->flat = fill->figure.ink.color;
	return fill;
}

static bool paint_fill(const struct item *item, const struct painter *painter)
{
	const struct fill *fill = item->data;
	struct scanout_paint paint = ink_paint(&fill->figure.ink, painter);

	if (fill->has_bottom)
		scanout_fill_gradient(painter->canvas, item->box, fill->figure.ink.color,
				      fill->bottom);
	else if (fill->figure.flat)
		flat_path_draw(painter->canvas, fill->figure.flat, &paint);
	else
		rounded_box_draw(painter->canvas, &fill->shape, &paint);
	return true;
}

static void release_fill(void *data)
{
	figure_finish(&((struct fill *)data)->figure);
}

static void lay_out_background(struct args *args, struct item *item)
{
	struct fill *fill = lay_out_fill(args, item, args->place.box);

	if (!fill || !option(args, "to"))
		return;
	if (fill->figure.ink.gradient)
		args_reject(args, &args->words[0], "is a gradient already; leave out to=");
	fill->bottom = read_color(args, option(args, "to"));
	fill->has_bottom = true;
	item->opaque &= fill->bottom.a == 255;
	item->shaded = true;
	item->flat = (struct scanout_color){ 0 };
}

const struct kind background_kind = {
	.name = "background",
	.usage = "COLOR",
	.arguments = 1,
	.options = { "to" },
	.lay_out = lay_out_background,
	.paint = paint_fill,
	.release = release_fill,
};

static void lay_out_pixel(struct args *args, struct item *item)
{
	struct scanout_point point = read_point(args, args->words);

	lay_out_fill(args, item,
		     (struct scanout_rect){ pixel_at(point.x), pixel_at(point.y), 1, 1 });
}

const struct kind pixel_kind = {
	.name = "pixel",
	.usage = "X Y COLOR",
	.arguments = 3,
	.lay_out = lay_out_pixel,
	.paint = paint_fill,
	.release = release_fill,
};

/* Traces clockwise along the middle of the border, from the left end of the top. */
static void trace_border(struct args *args, struct item *item, struct pen *pen)
{
	struct fill *fill = item->data;
	double width = fmin(pen->options.width, MIN(item->box.width, item->box.height) / 2.0);
	double radius = fmax(fill->shape.radius - width / 2, 0);
	struct extent centres = extent_grown(fill->shape.box, -width / 2 - radius);
	struct scanout_path *path = width > 0 ? path_begin(args) : NULL;

	if (path) {
		scanout_path_move(path, centres.left, centres.top - radius);
		scanout_path_arc(path, centres.right, centres.top, radius, 0, 90);
		scanout_path_arc(path, centres.right, centres.bottom, radius, 90, 180);
		scanout_path_arc(path, centres.left, centres.bottom, radius, 180, 270);
		scanout_path_arc(path, centres.left, centres.top, radius, 270, 360);
		scanout_path_close(path);
	}
	pen->options.width = width;
	figure_trace(&fill->figure, args, item, path, &pen->options);
}

static void lay_out_rect(struct args *args, struct item *item)
{
	struct fill *fill = lay_out_fill(args, item, read_box(args, args->words));
	struct pen pen = { 0 };
	enum scanout_join usual;

	if (!fill)
		return;
	fill->shape = rounded_box_of(item->box, read_thickness(args, option(args, "radius"), 0));
	fill->shape.stroke = pen.options.width = read_thickness(args, option(args, "stroke"), 0);
	fill->shape.hard = pen.options.hard_edges = !read_smooth(args, true);
	item->opaque &= fill->shape.radius == 0 && fill->shape.stroke == 0;
	pen.options.join = usual = fill->shape.radius > 0 ? SCANOUT_JOIN_ROUND : SCANOUT_JOIN_MITER;
	read_pen(args, &pen);
	if (fill->shape.stroke > 0 && (pen.options.dash_count || pen.options.join != usual))
		trace_border(args, item, &pen);
}

const struct kind rect_kind = {
	.name = "rect",
	.usage = "X Y W H COLOR",
	.arguments = 5,
	.options = { "anchor", "radius", "stroke", "cap", "join", "dash", "smooth" },
	.lay_out = lay_out_rect,
	.paint = paint_fill,
	.release = release_fill,
};

struct noise {
	struct scanout_rect box;
	uint32_t seed;
};

static void lay_out_noise(struct args *args, struct item *item)
{
	struct noise *noise = item_allocate(item, args, sizeof(*noise));

	if (!noise)
		return;
	item->bounds = item->box = noise->box = read_box(args, args->words);
	item->opaque = true;
	noise->seed = (uint32_t)read_integer(args, option(args, "seed"), 0, UINT32_MAX, 0);
}

static bool paint_noise(const struct item *item, const struct painter *painter)
{
	const struct noise *noise = item->data;

	scanout_fill_noise(painter->canvas, noise->box, noise->seed);
	return true;
}

const struct kind noise_kind = {
	.name = "noise",
	.usage = "X Y W H",
	.arguments = 4,
	.options = { "seed" },
	.lay_out = lay_out_noise,
	.paint = paint_noise,
};
