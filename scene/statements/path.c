// SPDX-License-Identifier: MIT
/* A path statement fills or strokes SVG's path data. */
#include <stdlib.h>

#include "scene/figure.h"
#include "scene/item.h"

static struct scanout_path *read_data(struct args *args, const struct word *word)
{
	struct scanout_path *path;
	char *data;

	if (args->failed || !is_given(word) || (word->live && args_only_checking(args)))
		return NULL;
	data = with_plain_blanks(word->numeric, args->error);
	path = data ? scanout_path_create(data, args->error) : NULL;
	free(data);
	args->failed = !path;
	return path;
}

static struct scanout_transform read_transform(struct args *args)
{
	struct scanout_point origin = read_point(args, &args->words[1]);
	double scale = fmin(read_thickness(args, option(args, "scale"), 1), FAR_AWAY);
	struct scanout_point up =
		point_times(clock_hand(read_amount(args, option(args, "rotate"), 360, 0)), scale);

	return (struct scanout_transform){ -up.y, up.x, -up.x, -up.y, origin.x, origin.y };
}

static void lay_out_path(struct args *args, struct item *item)
{
	static const char *const rules[] = { "nonzero", "evenodd", NULL };
	struct figure *figure = item_allocate(item, args, sizeof(*figure));
	struct scanout_transform transform = read_transform(args);
	struct pen pen = { .options.transform = &transform };
	struct extent box = { 0 };
	struct scanout_path *path;

	if (!figure)
		return;
	pen.options.even_odd = read_choice(args, option(args, "rule"), rules);
	pen.options.hard_edges = !read_smooth(args, true);
	pen.options.width = read_thickness(args, option(args, "stroke"), 0);
	read_pen(args, &pen);
	path = read_data(args, &args->words[0]);
	if (path && (is_gradient(&args->words[3]) || option(args, "tap")))
		box = extent_grown(path_extent(path, &transform), pen.options.width / 2);
	item->box = box_of_extent(box);
	figure->ink = read_ink(args, item, &args->words[3], box);
	figure_trace(figure, args, item, path, &pen.options);
}

static bool paint_path(const struct item *item, const struct painter *painter)
{
	figure_paint(item->data, painter);
	return true;
}

static void release_path(void *data)
{
	figure_finish(data);
}

const struct kind path_kind = {
	.name = "path",
	.usage = "DATA X Y COLOR",
	.starts_with_text = true,
	.arguments = 4,
	.options = { "scale", "rotate", "rule", "stroke", "cap", "join", "dash", "smooth" },
	.lay_out = lay_out_path,
	.paint = paint_path,
	.release = release_path,
};
