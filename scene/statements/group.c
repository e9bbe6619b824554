// SPDX-License-Identifier: MIT
/* Groups and cells paint nothing. Their item's data is the place of the statements inside. */
#include <math.h>

#include "base/number.h"
#include "scene/item.h"

static struct place *open_place(struct args *args, struct item *item, struct scanout_rect box)
{
	struct place *place = item_allocate(item, args, sizeof(*place));

	if (!place)
		return NULL;
	box.width = MAX(box.width, 0);
	box.height = MAX(box.height, 0);
	*place = args->place;
	place->box = item->box = box;
	place->clip = rect_intersect(box, args->place.clip);
	place->opacity = item->opacity;
	place->moves = has_moving_word(args);
	return place;
}

static void lay_out_group(struct args *args, struct item *item)
{
	struct place *place = open_place(args, item, read_box(args, args->words));

	if (place)
		place->resizes |= (args->words[2].origin | args->words[3].origin) & FROM_TIME;
}

const struct kind group_kind = {
	.name = "group",
	.usage = "X Y W H",
	.arguments = 4,
	.opens_place = true,
	.options = { "anchor", "each", "rows", "columns", "as" },
	.lay_out = lay_out_group,
};

/* Neighbours share an edge, so the cells leave no gap. */
static int edge(int start, int length, int64_t index, int64_t count)
{
	return pixel_at(start + (double)(length * index) / (double)count + 0.5);
}

static void lay_out_cell(struct args *args, struct item *item)
{
	int64_t index = read_integer(args, &args->words[1], 0, SCANOUT_MAX_REPEATED, 0);
	int64_t rows = read_integer(args, &args->words[2], 1, SCANOUT_MAX_REPEATED, 1);
	int64_t columns = read_integer(args, &args->words[3], 1, SCANOUT_MAX_REPEATED, 1);
	struct scanout_rect all = args->place.box, box;
	double count;

	if (!number_parse(args->words[0].text, &count) || (double)index >= count)
		return;
	box.x = edge(all.x, all.width, index % columns, columns);
	box.y = edge(all.y, all.height, index / columns, rows);
	box.width = edge(all.x, all.width, index % columns + 1, columns) - box.x;
	box.height = edge(all.y, all.height, index / columns + 1, rows) - box.y;
	open_place(args, item, box);
}

/* Only scene/groups.c writes this statement. */
const struct kind cell_kind = {
	.name = "cell",
	.usage = "COUNT INDEX ROWS COLUMNS",
	.arguments = 4,
	.opens_place = true,
	.lay_out = lay_out_cell,
};
