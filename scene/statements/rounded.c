// SPDX-License-Identifier: MIT
/* These statements have round edges: circle, progress and spinner. */
#include <math.h>

#include "scene/assets.h"
#include "scene/item.h"

struct circle {
	struct scanout_point middle;
	double radius, from, to;
	struct scanout_color color;
	struct scanout_shape_options options;
};

static struct circle *lay_out_ring(struct args *args, struct item *item, double stroke_share)
{
	struct circle *circle = item_allocate(item, args, sizeof(*circle));

	if (!circle)
		return NULL;
	circle->middle = read_point(args, args->words);
	circle->radius = read_thickness(args, &args->words[2], 0);
	circle->color = read_color(args, &args->words[3]);
	circle->options.stroke =
		read_thickness(args, option(args, "stroke"), circle->radius * stroke_share);
	item->bounds = box_around(circle->middle, circle->radius);
	return circle;
}

static void lay_out_circle(struct args *args, struct item *item)
{
	struct circle *circle = lay_out_ring(args, item, 0);

	if (!circle)
		return;
	circle->from = read_amount(args, option(args, "from"), 360, 0);
	circle->to = read_amount(args, option(args, "to"), 360, 360);
	circle->options.hard_edges = !read_smooth(args, true);
	item->box = place_box(args,
			      (struct scanout_point){ circle->middle.x - circle->radius,
						      circle->middle.y - circle->radius },
			      (struct scanout_point){ 2 * circle->radius, 2 * circle->radius });
}

static bool paint_circle(const struct item *item, const struct painter *painter)
{
	const struct circle *circle = item->data;

	scanout_draw_arc(painter->canvas, circle->middle.x, circle->middle.y, circle->radius,
			 circle->from, circle->to, painter_color(painter, circle->color),
			 &circle->options);
	return true;
}

const struct kind circle_kind = {
	.name = "circle",
	.usage = "X Y R COLOR",
	.arguments = 4,
	.options = { "stroke", "from", "to", "smooth", "tap" },
	.lay_out = lay_out_circle,
	.paint = paint_circle,
};

/* These are milliseconds. The arc grows and shrinks out of step with its turning. */
#define SPINNER_FRAME  33
#define SPINNER_TURN   1200
#define SPINNER_BREATH 2000

static void tick_spinner(struct item *item, struct assets *assets)
{
	struct circle *circle = item->data;
	int64_t time =
		assets->time - (assets->time % SPINNER_FRAME + SPINNER_FRAME) % SPINNER_FRAME;
	double middle = 60 + 360.0 * (double)(time % SPINNER_TURN) / SPINNER_TURN;
	double reach = 60 + 35 * sin(2 * M_PI * (double)(time % SPINNER_BREATH) / SPINNER_BREATH);

	circle->from = middle - reach;
	circle->to = middle + reach;
	item->frame = (uint64_t)time;
	item->due = time + SPINNER_FRAME;
}

static void lay_out_spinner(struct args *args, struct item *item)
{
	if (lay_out_ring(args, item, 0.2) && !args_only_checking(args))
		tick_spinner(item, args->assets);
}

static bool paint_spinner(const struct item *item, const struct painter *painter)
{
	const struct circle *circle = item->data;
	struct scanout_color faint = circle->color;

	faint.a /= 6;
	scanout_draw_circle(painter->canvas, circle->middle.x, circle->middle.y, circle->radius,
			    faint, &circle->options);
	return paint_circle(item, painter);
}

const struct kind spinner_kind = {
	.name = "spinner",
	.usage = "X Y R COLOR",
	.arguments = 4,
	.options = { "stroke" },
	.lay_out = lay_out_spinner,
	.tick = tick_spinner,
	.paint = paint_spinner,
};

struct progress {
	struct scanout_rect box;
	double radius, share;
	struct scanout_color color, track;
};

static void lay_out_progress(struct args *args, struct item *item)
{
	struct progress *bar = item_allocate(item, args, sizeof(*bar));

	if (!bar)
		return;
	item->bounds = bar->box = read_box(args, args->words);
	bar->color = read_color(args, &args->words[4]);
	bar->track = read_color(args, option(args, "track"));
	bar->radius = read_thickness(args, option(args, "radius"), 0);
	bar->share = read_amount(args, option(args, "value"), 100, 0) / 100;
	/* With only black and white, part of a pixel would be a ragged end. */
	if (args->mono && bar->box.width > 0)
		bar->share = round(bar->share * bar->box.width) / bar->box.width;
	item->opaque = bar->track.a == 255 && bar->radius == 0;
}

static bool paint_progress(const struct item *item, const struct painter *painter)
{
	const struct progress *bar = item->data;

	scanout_draw_rect(painter->canvas, bar->box, bar->radius,
			  painter_color(painter, bar->track), NULL);
	scanout_draw_progress(painter->canvas, bar->box, bar->radius, bar->share,
			      painter_color(painter, bar->color));
	return true;
}

const struct kind progress_kind = {
	.name = "progress",
	.usage = "X Y W H COLOR",
	.arguments = 5,
	.options = { "value", "track", "radius", "anchor" },
	.lay_out = lay_out_progress,
	.paint = paint_progress,
};
