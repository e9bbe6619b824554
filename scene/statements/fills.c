// SPDX-License-Identifier: MIT
/* These statements fill a box: background, pixel, rect and noise. */
#include "scene/item.h"

struct fill {
	struct scanout_color color, bottom;
	double radius;
	struct scanout_shape_options options;
};

static struct fill *lay_out_fill(struct args *args, struct item *item, struct scanout_rect box)
{
	struct fill *fill = item_allocate(item, args, sizeof(*fill));

	if (!fill)
		return NULL;
	fill->color = read_color(args, &args->words[args->count - 1]);
	item->bounds = item->box = box;
	item->opaque = fill->color.a == 255;
	item->flat = fill->color;
	return fill;
}

static bool paint_fill(const struct item *item, const struct painter *painter)
{
	const struct fill *fill = item->data;

	if (item->shaded)
		scanout_fill_gradient(painter->canvas, item->box, fill->color, fill->bottom);
	else
		scanout_draw_rect(painter->canvas, item->box, fill->radius,
				  painter_color(painter, fill->color), &fill->options);
	return true;
}

static void lay_out_background(struct args *args, struct item *item)
{
	struct fill *fill = lay_out_fill(args, item, args->screen);

	if (!fill || !option(args, "to"))
		return;
	fill->bottom = read_color(args, option(args, "to"));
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
};

static void lay_out_rect(struct args *args, struct item *item)
{
	struct fill *fill = lay_out_fill(args, item, read_box(args, args->words));

	if (!fill)
		return;
	fill->radius = read_thickness(args, option(args, "radius"), 0);
	fill->options.stroke = read_thickness(args, option(args, "stroke"), 0);
	fill->options.hard_edges = !read_smooth(args, true);
	item->opaque &= fill->radius == 0 && fill->options.stroke == 0;
}

const struct kind rect_kind = {
	.name = "rect",
	.usage = "X Y W H COLOR",
	.arguments = 5,
	.options = { "anchor", "radius", "stroke", "smooth", "tap" },
	.lay_out = lay_out_rect,
	.paint = paint_fill,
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
	item->bounds = noise->box = read_box(args, args->words);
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
