// SPDX-License-Identifier: MIT
/* A circle is a disc or a ring, or a part of one. A spinner is such a part that moves. */
#include "raster/shapes.h"
#include "scene/assets.h"
#include "scene/damage.h"
#include "scene/figure.h"
#include "scene/item.h"

struct circle {
	struct sector sector;
	struct figure figure; /* only a dashed ring has a flat path */
};

static struct circle *lay_out_ring(struct args *args, struct item *item, struct pen *pen,
				   double stroke_share)
{
	struct circle *circle = item_allocate(item, args, sizeof(*circle));
	struct sector *sector;

	if (!circle)
		return NULL;
	sector = &circle->sector;
	sector->middle = read_point(args, args->words);
	sector->radius = read_thickness(args, &args->words[2], 0);
	sector->hard = !read_smooth(args, true);
	sector->stroke =
		read_thickness(args, option(args, "stroke"), sector->radius * stroke_share);
	circle->figure.ink = read_ink(
		args, item, &args->words[3],
		extent_grown(extent_between(sector->middle, sector->middle), sector->radius));
	pen->options = (struct scanout_path_options){ .width = sector->stroke,
						      .hard_edges = sector->hard,
						      .cap = SCANOUT_CAP_ROUND };
	read_pen(args, pen);
	sector->cap = pen->options.cap;
	pen->options.width = fmin(pen->options.width, sector->radius);
	item->box = place_box(args, point_along(sector->middle, point_at(1, 1), -sector->radius),
			      point_at(2 * sector->radius, 2 * sector->radius));
	/* The outer corners of a square cap stand out from the ring. */
	item->bounds =
		box_around(sector->middle, sector->cap == SCANOUT_CAP_SQUARE
						   ? hypot(sector->radius, pen->options.width / 2)
						   : sector->radius);
	return circle;
}

static void trace_dashes(struct args *args, struct item *item, const struct pen *pen)
{
	struct circle *circle = item->data;
	const struct sector *ring = &circle->sector;
	double from = fmod(ring->from, 360), sweep = ring->to - ring->from;
	struct scanout_path *path = sweep != 0 ? path_begin(args) : NULL;

	if (sweep < 0)
		sweep += 360;
	if (sweep <= 0 || sweep > 360)
		sweep = 360;
	if (path)
		scanout_path_arc(path, ring->middle.x, ring->middle.y,
				 fmin(ring->radius, FAR_AWAY) - pen->options.width / 2, from,
				 from + sweep);
	if (path && sweep == 360)
		scanout_path_close(path);
	figure_trace(&circle->figure, args, item, path, &pen->options);
}

static void lay_out_circle(struct args *args, struct item *item)
{
	struct pen pen;
	struct circle *circle = lay_out_ring(args, item, &pen, 0);
	struct sector *sector;

	if (!circle)
		return;
	sector = &circle->sector;
	sector->from = read_amount(args, option(args, "from"), 360, 0);
	sector->to = read_amount(args, option(args, "to"), 360, 360);
	if (pen.options.dash_count && pen.options.width > 0)
		trace_dashes(args, item, &pen);
}

static bool paint_circle(const struct item *item, const struct painter *painter)
{
	const struct circle *circle = item->data;
	struct scanout_paint paint = ink_paint(&circle->figure.ink, painter);

	if (circle->figure.flat)
		flat_path_draw(painter->canvas, circle->figure.flat, &paint);
	else
		sector_draw(painter->canvas, &circle->sector, &paint);
	return true;
}

static bool have_one_ink(const struct circle *a, const struct circle *b)
{
	return inks_equal(&a->figure.ink, &b->figure.ink);
}

static bool add_swept_ends(const struct sector *a, const struct sector *b,
			   struct scanout_damage *parts)
{
	struct scanout_rect ends[2];

	if (!sector_difference(a, b, ends))
		return false;
	damage_add(parts, ends[0]);
	damage_add(parts, ends[1]);
	return true;
}

static bool circle_difference(const struct item *a, const struct item *b,
			      struct scanout_damage *parts)
{
	const struct circle *one = a->data, *other = b->data;

	return !one->figure.flat && !other->figure.flat && have_one_ink(one, other) &&
	       add_swept_ends(&one->sector, &other->sector, parts);
}

static void release_circle(void *data)
{
	figure_finish(&((struct circle *)data)->figure);
}

const struct kind circle_kind = {
	.name = "circle",
	.usage = "X Y R COLOR",
	.arguments = 4,
	.options = { "stroke", "from", "to", "cap", "join", "dash", "smooth" },
	.lay_out = lay_out_circle,
	.paint = paint_circle,
	.difference = circle_difference,
	.release = release_circle,
};

/* In milliseconds. The arc grows and shrinks out of step with its rotation. */
#define SPINNER_FRAME  33
#define SPINNER_TURN   1200
#define SPINNER_BREATH 2000

static void tick_spinner(struct item *item, struct assets *assets)
{
	int64_t time =
		assets->time - (assets->time % SPINNER_FRAME + SPINNER_FRAME) % SPINNER_FRAME;

	item->frame = (uint64_t)time;
	item->due = time + SPINNER_FRAME;
}

/* The arc follows from the frame alone, so that items that share their data can be compared. */
static struct sector spinner_arc(const struct item *item)
{
	struct sector arc = ((const struct circle *)item->data)->sector;
	int64_t time = (int64_t)item->frame;
	double middle = 60 + 360.0 * (double)(time % SPINNER_TURN) / SPINNER_TURN;
	double reach = 60 + 35 * sin(2 * M_PI * (double)(time % SPINNER_BREATH) / SPINNER_BREATH);

	arc.from = middle - reach;
	arc.to = middle + reach;
	return arc;
}

static void lay_out_spinner(struct args *args, struct item *item)
{
	struct pen pen;
	struct circle *circle = lay_out_ring(args, item, &pen, 0.2);

	if (!circle || args_only_checking(args))
		return;
	circle->sector.to = 360;
	tick_spinner(item, args->assets);
}

static bool paint_spinner(const struct item *item, const struct painter *painter)
{
	const struct circle *circle = item->data;
	struct scanout_paint faint = ink_faint(&circle->figure.ink);
	struct scanout_paint paint = ink_paint(&circle->figure.ink, painter);
	struct sector arc = spinner_arc(item);

	sector_draw(painter->canvas, &circle->sector, &faint);
	sector_draw(painter->canvas, &arc, &paint);
	return true;
}

static bool spinner_difference(const struct item *a, const struct item *b,
			       struct scanout_damage *parts)
{
	struct sector one = spinner_arc(a), other = spinner_arc(b);

	return have_one_ink(a->data, b->data) && add_swept_ends(&one, &other, parts);
}

const struct kind spinner_kind = {
	.name = "spinner",
	.usage = "X Y R COLOR",
	.arguments = 4,
	.options = { "stroke", "cap" },
	.lay_out = lay_out_spinner,
	.tick = tick_spinner,
	.paint = paint_spinner,
	.difference = spinner_difference,
	.release = release_circle,
};
