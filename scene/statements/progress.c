// SPDX-License-Identifier: MIT
/* A progress statement is a bar that slides along a track. */
#include "raster/rect.h"
#include "raster/shapes.h"
#include "scene/damage.h"
#include "scene/ink.h"
#include "scene/item.h"

enum direction {
	RIGHT,
	LEFT,
	UP,
	DOWN
};

struct progress {
	struct rounded_box track;
	double share; /* from -1 to 1 */
	bool is_upright;
	struct ink ink, track_ink;
};

static void lay_out_progress(struct args *args, struct item *item)
{
	static const char *const directions[] = { "right", "left", "up", "down", NULL };
	struct progress *bar = item_allocate(item, args, sizeof(*bar));
	struct scanout_rect box = read_box(args, args->words);
	enum direction direction =
		(enum direction)read_choice(args, option(args, "direction"), directions);
	double share;
	int length;

	if (!bar)
		return;
	bar->ink = read_ink(args, item, &args->words[4], extent_of_rect(box));
	bar->track_ink = read_ink(args, item, option(args, "track"), extent_of_rect(box));
	bar->track = rounded_box_of(box, read_thickness(args, option(args, "radius"), 0));
	share = read_amount(args, option(args, "value"), 100, 0) / 100;
	bar->share = CLAMP(direction == LEFT || direction == UP ? -share : share, -1, 1);
	bar->is_upright = direction == UP || direction == DOWN;
	length = bar->is_upright ? box.height : box.width;
	/* With only black and white, part of a pixel would be a ragged end. */
	if (args->mono && length > 0)
		bar->share = round(bar->share * length) / length;
	item->bounds = item->box = box;
	item->opaque = ink_is_opaque(&bar->track_ink) && bar->track.radius == 0;
}

static struct rounded_box filled_part(const struct progress *bar)
{
	struct rounded_box part = bar->track;
	double *start = bar->is_upright ? &part.box.top : &part.box.left;
	double *end = bar->is_upright ? &part.box.bottom : &part.box.right;
	double length = bar->share * (*end - *start);

	if (length < 0)
		*start = *end + length;
	else
		*end = *start + length;
	return part;
}

static bool paint_progress(const struct item *item, const struct painter *painter)
{
	const struct progress *bar = item->data;
	struct scanout_paint track = ink_paint(&bar->track_ink, painter);
	struct scanout_paint paint = ink_paint(&bar->ink, painter);
	struct rounded_box part = filled_part(bar);

	rounded_box_draw(painter->canvas, &bar->track, &track);
	rounded_box_draw(painter->canvas, &part, &paint);
	return true;
}

/* The corners at an end that moves may meet those at the other, which is two radii away. */
static struct scanout_rect swept_by_end(const struct item *item, double from, double to,
					double inwards)
{
	const struct progress *bar = item->data;
	double reach = inwards * 2 * bar->track.radius;
	int start = pixel_at(fmin(from, to) + fmin(reach, 0)) - 1;
	int length = from != to ? pixel_at(fmax(from, to) + fmax(reach, 0)) + 2 - start : 0;

	if (bar->is_upright)
		return (struct scanout_rect){ item->bounds.x, start, item->bounds.width, length };
	return (struct scanout_rect){ start, item->bounds.y, length, item->bounds.height };
}

static bool progress_difference(const struct item *a, const struct item *b,
				struct scanout_damage *parts)
{
	const struct progress *one = a->data, *other = b->data;
	struct extent from = filled_part(one).box, to = filled_part(other).box;

	if (one->is_upright) {
		damage_add(parts, swept_by_end(a, from.top, to.top, 1));
		damage_add(parts, swept_by_end(a, from.bottom, to.bottom, -1));
	} else {
		damage_add(parts, swept_by_end(a, from.left, to.left, 1));
		damage_add(parts, swept_by_end(a, from.right, to.right, -1));
	}
	return rect_equal(a->box, b->box) && one->is_upright == other->is_upright &&
	       one->track.radius == other->track.radius && inks_equal(&one->ink, &other->ink) &&
	       inks_equal(&one->track_ink, &other->track_ink);
}

static void release_progress(void *data)
{
	struct progress *bar = data;

	ink_finish(&bar->ink);
	ink_finish(&bar->track_ink);
}

const struct kind progress_kind = {
	.name = "progress",
	.usage = "X Y W H COLOR",
	.arguments = 5,
	.options = { "value", "track", "radius", "anchor", "direction" },
	.lay_out = lay_out_progress,
	.paint = paint_progress,
	.difference = progress_difference,
	.release = release_progress,
};
