// SPDX-License-Identifier: MIT
/* The `plot` statement: a line graph of a list of values, filled underneath. */
#include <fnmatch.h>
#include <math.h>
#include <string.h>

#include "base/number.h"
#include "base/spelling.h"
#include "scene/figure.h"
#include "scene/item.h"

#define SEPARATORS " \t\r\n,"

struct plot {
	struct figure line;
	struct figure under;
	bool has_fill;			     /* if not, the line's ink is used faintly */
	struct flat_path *dots;		     /* for the values that have a gap on both sides */
	struct scanout_line_options options; /* for a line that has no flat path */
	size_t count;
	struct scanout_point points[]; /* The two bottom corners follow the line's points. */
};

static const char *scan_value(const char *text, double *value)
{
	*value = NAN;
	if (word_starts_with(text, "nan"))
		return text + strlen("nan");
	return word_starts_with(text, "null") ? text + strlen("null") : number_parse(text, value);
}

/* Returns the number of values. Unless `points` is NULL, stores each as a y, NaN for a gap. */
static size_t read_values(struct args *args, struct scanout_point *points)
{
	const char *text = args->words[0].text;
	size_t count = 0;
	double value;

	while (*(text += strspn(text, SEPARATORS))) {
		text = scan_value(text, &value);
		if (!text || !strchr(SEPARATORS, *text)) {
			args_reject(args, &args->words[0],
				    "is not a list of numbers such as \"1 2.5 3\"");
			break;
		}
		if (points)
			points[count].y = value;
		count++;
	}
	return count;
}

/* In "0,5 1,5" blanks separate the values, so the commas must be decimal ones. */
static bool has_decimal_commas(const char *text)
{
	return !fnmatch("*[0-9],[0-9]* *[0-9],[0-9]*", text, 0) && !strchr(text, '.');
}

struct limits {
	double low, high;
};

/* An explicit min= or max= takes precedence over a limit fitted to the values. */
static struct limits read_range(struct args *args, const struct plot *plot)
{
	const struct word *min = option(args, "min"), *max = option(args, "max");
	struct limits range = { INFINITY, -INFINITY };

	for (size_t i = 0; i < plot->count; i++)
		range = (struct limits){ fmin(range.low, plot->points[i].y),
					 fmax(range.high, plot->points[i].y) };
	range.low = read_number(args, min, -INFINITY, INFINITY, range.low);
	range.high = read_number(args, max, -INFINITY, INFINITY, range.high);
	if (range.low < range.high || (!min && !max))
		return range;
	if (min && max && !min->live && range.low > range.high)
		args_reject(args, max, "is under the plot's min");
	return min ? (struct limits){ range.low, INFINITY }
		   : (struct limits){ -INFINITY, range.high };
}

/* The share is from 0 to 1. Halving first keeps the differences finite. */
static double share_of(struct limits range, double value)
{
	double span = range.high / 2 - range.low / 2;

	if (isinf(span))
		return isinf(range.low) ? 1 : 0;
	return span > 0 ? CLAMP((value / 2 - range.low / 2) / span, 0, 1) : 0.5;
}

static void place_points(struct plot *plot, struct scanout_rect box, struct limits range,
			 double pen)
{
	double bottom = (double)box.y + box.height;

	for (size_t i = 0; i < plot->count; i++)
		plot->points[i] = (struct scanout_point){
			box.x + box.width * ((double)i / (double)(plot->count - 1)),
			isnan(plot->points[i].y)
				? NAN
				: bottom - pen / 2 -
					  (box.height - pen) * share_of(range, plot->points[i].y),
		};
	plot->points[plot->count] = (struct scanout_point){ (double)box.x + box.width, bottom };
	plot->points[plot->count + 1] = (struct scanout_point){ box.x, bottom };
}

enum part {
	UNDER,
	LINE,
	DOTS
};

/* A run is the points between two gaps. */
static void trace_run(struct scanout_path *path, enum part part, const struct scanout_point *points,
		      size_t count, double bottom, double pen)
{
	if (part == DOTS && count == 1) {
		scanout_path_move(path, points->x, points->y - pen);
		scanout_path_arc(path, points->x, points->y, pen, 0, 360);
	}
	if (part == DOTS || count < 2)
		return;
	for (size_t i = 0; i < count; i++)
		(i ? scanout_path_line : scanout_path_move)(path, points[i].x, points[i].y);
	if (part == UNDER) {
		scanout_path_line(path, points[count - 1].x, bottom);
		scanout_path_line(path, points->x, bottom);
	}
}

static struct flat_path *trace_part(struct args *args, struct item *item, enum part part,
				    const struct scanout_path_options *pen)
{
	const struct plot *plot = item->data;
	struct scanout_path *path = path_begin(args);

	for (size_t start = 0, end = 0; path && start < plot->count; start = ++end) {
		while (end < plot->count && !isnan(plot->points[end].y))
			end++;
		trace_run(path, part, plot->points + start, end - start,
			  (double)rect_bottom(item->box), pen->width);
	}
	return flatten(args, item, path, part == LINE ? pen : &(struct scanout_path_options){ 0 },
		       item->box);
}

static bool has_gaps(const struct plot *plot)
{
	for (size_t i = 0; i < plot->count; i++)
		if (isnan(plot->points[i].y))
			return true;
	return false;
}

static void lay_out_plot(struct args *args, struct item *item)
{
	size_t count = read_values(args, NULL);
	struct plot *plot =
		item_allocate(item, args, sizeof(*plot) + (count + 3) * sizeof(plot->points[0]));
	struct scanout_rect box = read_box(args, args->words + 1);
	double width = read_thickness(args, option(args, "width"),
				      CLAMP(round(box.height / 60.0), 1.5, 4));
	struct pen pen = { .options = { .width = width > 0 ? width : 1,
					.join = SCANOUT_JOIN_ROUND } };

	if (!plot)
		return;
	item->box = box;
	plot->count = read_values(args, plot->points);
	if (args_only_checking(args) && has_decimal_commas(args->words[0].text))
		args->warning =
			"a comma parts two values; if these are decimal commas, write points instead";
	if (count == 1)
		plot->points[plot->count++] = plot->points[0];
	plot->line.ink = read_ink(args, item, &args->words[5], extent_of_rect(box));
	plot->under.ink = read_ink(args, item, option(args, "fill"), extent_of_rect(box));
	plot->has_fill = option(args, "fill");
	read_pen(args, &pen);
	place_points(plot, box, read_range(args, plot), width);
	if (!count || args->failed)
		return;
	plot->under.flat = trace_part(args, item, UNDER, &pen.options);
	plot->line.flat = trace_part(args, item, LINE, &pen.options);
	plot->options = (struct scanout_line_options){ .smooth = true, .width = width };
	if (has_gaps(plot))
		plot->dots = trace_part(args, item, DOTS, &pen.options);
	else if (is_plain_stroke(&pen, &plot->line.ink) && !plot->under.ink.gradient)
		excuse_limit(args);
	item->bounds = box;
}

static bool paint_plot(const struct item *item, const struct painter *painter)
{
	const struct plot *plot = item->data;
	struct scanout_paint fill =
		plot->has_fill ? ink_paint(&plot->under.ink, painter) : ink_faint(&plot->line.ink);

	if (plot->line.flat) {
		flat_path_draw(painter->canvas, plot->under.flat, &fill);
		figure_paint(&plot->line, painter);
		if (plot->dots)
			figure_paint(&(struct figure){ plot->dots, plot->line.ink }, painter);
		return true;
	}
	scanout_draw_polygon(painter->canvas, plot->points, plot->count + 2, fill.color, NULL);
	scanout_draw_polyline(painter->canvas, plot->points, plot->count,
			      painter_color(painter, plot->line.ink.color), &plot->options);
	return true;
}

static void release_plot(void *data)
{
	struct plot *plot = data;

	flat_path_destroy(plot->dots);
	figure_finish(&plot->under);
	figure_finish(&plot->line);
}

const struct kind plot_kind = {
	.name = "plot",
	.usage = "VALUES X Y W H COLOR",
	.starts_with_text = true,
	.arguments = 6,
	.options = { "min", "max", "width", "anchor", "cap", "join", "dash", "fill" },
	.lay_out = lay_out_plot,
	.paint = paint_plot,
	.release = release_plot,
};
