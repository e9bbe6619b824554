// SPDX-License-Identifier: MIT
/* background, pixel, rect and noise. */
#include "scene/args.h"

static void lay_out_fill(struct args *args, struct item *item, struct scanout_rect bounds)
{
	struct scanout_color *color = item_allocate(item, args, sizeof(*color));

	if (!color)
		return;
	*color = read_color(args, &args->words[args->count - 1]);
	item->bounds = bounds;
	item->opaque = color->a == 255;
}

static bool paint_fill(const struct item *item, const struct painter *painter)
{
	const struct scanout_color *color = item->data;

	scanout_fill_rect(painter->canvas, item->bounds, painter_color(painter, *color));
	return true;
}

static void lay_out_background(struct args *args, struct item *item)
{
	lay_out_fill(args, item, args->screen);
}

const struct kind background_kind = {
	.name = "background",
	.usage = "COLOR",
	.arguments = 1,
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
	lay_out_fill(args, item, read_box(args, args->words));
}

const struct kind rect_kind = {
	.name = "rect",
	.usage = "X Y W H COLOR",
	.arguments = 5,
	.options = { "anchor" },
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
