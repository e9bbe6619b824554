// SPDX-License-Identifier: MIT
/* Reads stroke options, and flattens paths within the scene's limit on edges. */
#include "scene/figure.h"

#include "base/error.h"
#include "base/spelling.h"
#include "raster/rect.h"
#include "scene/assets.h"

static void read_dashes(struct args *args, const struct word *word, struct pen *pen)
{
	size_t count = 0;
	double sum = 0;

	if (is_given(word) && !word_equals(word->text, "none"))
		count = read_thicknesses(args, word, pen->dashes, ARRAY_SIZE(pen->dashes));
	for (size_t i = 0; i < count; i++) {
		pen->dashes[i] = fmin(pen->dashes[i], FAR_AWAY);
		sum += pen->dashes[i];
	}
	pen->options.dashes = pen->dashes;
	pen->options.dash_count = sum > 0 ? count : 0;
}

/* The lists are in the order of their enums. */
void read_pen(struct args *args, struct pen *pen)
{
	static const char *const caps[] = { "butt", "round", "square", NULL };
	static const char *const joins[] = { "miter", "round", "bevel", NULL };
	const struct word *cap = option(args, "cap"), *join = option(args, "join");
	const struct word *dash = option(args, "dash");

	if (is_given(cap))
		pen->options.cap = (enum scanout_cap)read_choice(args, cap, caps);
	if (is_given(join))
		pen->options.join = (enum scanout_join)read_choice(args, join, joins);
	read_dashes(args, dash, pen);
	if (pen->options.width == 0 && (cap || join || dash) && !option(args, "stroke"))
		args->warning =
			"without stroke= the shape is filled, so cap=, join= and dash= do nothing";
	/* A thinner stroke with hard edges would have gaps. */
	if (pen->options.width > 0)
		pen->options.width = CLAMP(pen->options.width, pen->options.hard_edges, FAR_AWAY);
}

bool is_plain_stroke(const struct pen *pen, const struct ink *ink)
{
	return pen->options.cap == SCANOUT_CAP_BUTT && pen->options.join == SCANOUT_JOIN_ROUND &&
	       !pen->options.dash_count && !ink->gradient;
}

struct scanout_path *path_begin(struct args *args)
{
	struct scanout_path *path = args->failed ? NULL : scanout_path_create(NULL, args->error);

	args->failed = !path;
	return path;
}

struct scanout_path *path_through(struct args *args, const struct scanout_point *points,
				  size_t count)
{
	struct scanout_path *path = path_begin(args);

	for (size_t i = 0; path && i < count; i++)
		(i ? scanout_path_line : scanout_path_move)(path, points[i].x, points[i].y);
	return path;
}

static struct flat_path *flatten_within_limit(struct args *args, struct item *item,
					      const struct scanout_path *path,
					      const struct scanout_path_options *options,
					      struct scanout_rect window)
{
	size_t *spent = &args->assets->edges, cost;
	struct flat_path *flat;

	if (*spent >= SCANOUT_MAX_EDGES) {
		error_set(
			args->error, SCANOUT_ERROR_LIMIT,
			"the shapes so far are over the limit of %d edges; use fewer points or longer dashes",
			SCANOUT_MAX_EDGES);
		return NULL;
	}
	flat = flat_path_create(path, options, options->width > 0, window, args->error);
	/* A refused path has cost time too, so it counts against the limit. */
	cost = flat ? flat_path_cost(flat) : FLAT_MAX_EDGES;
	item->edges += cost;
	*spent += cost;
	return flat;
}

struct flat_path *flatten(struct args *args, struct item *item, struct scanout_path *path,
			  const struct scanout_path_options *options, struct scanout_rect window)
{
	struct flat_path *flat = NULL;

	window = rect_intersect(window, args->place.clip);
	if (path && !args->failed && !args_only_checking(args) && !rect_is_empty(window)) {
		flat = flatten_within_limit(args, item, path, options, window);
		args->failed = !flat;
	}
	scanout_path_destroy(path);
	return flat;
}

void excuse_limit(struct args *args)
{
	args->failed &= !args->error || args->error->code != SCANOUT_ERROR_LIMIT;
}

void figure_trace(struct figure *figure, struct args *args, struct item *item,
		  struct scanout_path *path, const struct scanout_path_options *options)
{
	figure->flat = flatten(args, item, path, options, args->place.clip);
	item->bounds = figure->flat ? flat_path_bounds(figure->flat) : (struct scanout_rect){ 0 };
}

void figure_paint(const struct figure *figure, const struct painter *painter)
{
	struct scanout_paint paint = ink_paint(&figure->ink, painter);

	flat_path_draw(painter->canvas, figure->flat, &paint);
}

void figure_finish(struct figure *figure)
{
	flat_path_destroy(figure->flat);
	ink_finish(&figure->ink);
}
