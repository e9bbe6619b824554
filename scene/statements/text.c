// SPDX-License-Identifier: MIT
/* The `text` statement: a label, with its backdrop, its shadow and its scrolling. */
#include <math.h>
#include <stdlib.h>

#include <scanout/text.h>

#include "base/error.h"
#include "raster/rect.h"
#include "raster/shapes.h"
#include "scene/assets.h"
#include "scene/ink.h"
#include "scene/item.h"
#include "scene/ticker.h"
#include "scene/typeface.h"

struct label {
	struct asset *fonts;
	struct scanout_text *text;
	struct scanout_color color;
	double opacity;
	struct ink backdrop;
	struct rounded_box plate;
	struct ticker ticker;
	int indent; /* A ticker that fits stands this far into its box. */
};

static enum scanout_align read_align(struct args *args)
{
	static const char *const sides[] = { "left", "center", "right", NULL };
	const struct word *align = option(args, "align");
	/* The anchor moves a box that is two pixels wide by none, one or both of them. */
	int side =
		-place_text(args, (struct scanout_point){ 0 }, (struct scanout_point){ 2, 0 }, 0).x;

	if (align && (*align->text || !align->live))
		side = read_choice(args, align, sides);
	else if (!option(args, "anchor"))
		return SCANOUT_ALIGN_START;
	return (enum scanout_align)(SCANOUT_ALIGN_LEFT + side);
}

static bool typeset(struct args *args, struct item *item, const char *string,
		    struct scanout_text_options options)
{
	struct label *label = item->data;
	struct typeface typeface;

	if (typeface_find(&typeface, args, item, options.font))
		label->text = typeface_set(&typeface, string, options, args->error);
	label->fonts = typeface.fonts;
	return label->text;
}

/* A backdrop is as high as the lines but only as wide as the ink: the box may be far wider. */
static struct scanout_rect with_margins(struct scanout_rect ink, struct scanout_rect box,
					int margin)
{
	return rect_union(ink, (struct scanout_rect){ ink.x - margin, box.y, ink.width + 2 * margin,
						      box.height });
}

/* A ticker is one line, however long. */
static bool typeset_in_one_line(struct args *args, struct item *item,
				struct scanout_text_options options)
{
	char *string = strdup(args->words[0].text);
	bool done;

	for (char *end = string; end && (end = strpbrk(end, "\r\n"));)
		*end = ' ';
	options.width = 0;
	options.lines = 1;
	done = string ? typeset(args, item, string, options) : fail_memory(args->error);
	free(string);
	return done;
}

static struct scanout_color faded(struct scanout_color color, double opacity)
{
	color.a = (uint8_t)lround(color.a * opacity);
	return color;
}

static void read_backdrop(struct args *args, struct item *item, struct scanout_rect box)
{
	struct label *label = item->data;

	ink_finish(&label->backdrop);
	label->backdrop = read_ink(args, item, option(args, "backdrop"), extent_of_rect(box));
	label->backdrop.color = faded(label->backdrop.color, label->opacity);
	if (label->backdrop.gradient)
		label->backdrop.gradient->paint.transparency = 1 - label->opacity;
	label->plate = rounded_box_of(box, 0);
}

/* The letters, the shadow and the backdrop each fade by their own colour. */
static void read_colors(struct args *args, struct item *item)
{
	struct label *label = item->data;

	label->opacity = item->opacity;
	item->opacity = 1;
	label->color = faded(read_color(args, &args->words[3]), label->opacity);
	read_backdrop(args, item, (struct scanout_rect){ 0 });
}

/* Returns whether the text is to scroll. */
static bool read_options(struct args *args, struct scanout_text_options *options)
{
	static const char *const overflows[] = { "ellipsis", "shrink", "scroll", NULL };
	static const char *const weights[] = { "normal", "bold", NULL };
	const struct word *font = option(args, "font"), *overflow = option(args, "overflow");
	int choice = read_choice(args, overflow, overflows);

	options->font = font ? font->text : NULL;
	options->size =
		read_length(args, option(args, "size"), AXIS_SHORTER,
			    USUAL_SIZE_SHARE * MIN(args->screen.width, args->screen.height));
	options->width = pixel_at(read_length(args, option(args, "width"), AXIS_X, 0) + 0.5);
	options->width = MAX(options->width, 0);
	options->align = read_align(args);
	options->hard_edges = !read_smooth(args, !args->mono);
	options->bold = read_choice(args, option(args, "weight"), weights);
	options->lines = (int)read_integer(args, option(args, "lines"), 0, 1000000,
					   overflow && options->width);
	options->overflow = choice == 1 ? SCANOUT_OVERFLOW_SHRINK : SCANOUT_OVERFLOW_ELLIPSIS;
	if (overflow && !option(args, "width"))
		args->warning =
			"without width= there is room for any text, so overflow= does nothing";
	return choice == 2 && options->width;
}

static int indent_for(enum scanout_align align, struct scanout_text_metrics metrics, int width)
{
	if (align == SCANOUT_ALIGN_CENTER)
		return (width - metrics.width) / 2;
	return (align == SCANOUT_ALIGN_START ? metrics.from_right : align == SCANOUT_ALIGN_RIGHT)
		       ? width - metrics.width
		       : 0;
}

static void tick_text(struct item *item, struct assets *assets)
{
	struct label *label = item->data;

	item->due = ticker_advance(&label->ticker, assets);
	item->frame = (uint64_t)label->ticker.offset;
}

static void find_bounds(struct item *item, struct scanout_text_metrics metrics)
{
	const struct label *label = item->data;

	item->bounds = metrics.ink;
	if (rect_is_empty(item->bounds))
		return;
	item->bounds.x += item->box.x + label->indent;
	item->bounds.y += item->box.y;
	if (ink_shows(&label->backdrop))
		item->bounds = with_margins(item->bounds, item->box, metrics.line_height / 4);
	if (label->ticker.start) {
		item->bounds.x = item->box.x;
		item->bounds.width = item->box.width;
	}
}

static void lay_out_text(struct args *args, struct item *item)
{
	struct label *label = item_allocate(item, args, sizeof(*label));
	struct scanout_point point = read_point(args, &args->words[1]);
	struct scanout_text_options options = { 0 };
	struct scanout_text_metrics metrics;
	double speed;
	bool scrolls;

	if (!label)
		return;
	read_colors(args, item);
	options.shadow = faded(read_color(args, option(args, "shadow")), label->opacity);
	scrolls = read_options(args, &options);
	speed = read_length(args, option(args, "speed"), AXIS_X, ticker_usual_speed(options.size));
	if (args->failed || args_only_checking(args) || options.size <= 0)
		return;
	args->failed = scrolls ? !typeset_in_one_line(args, item, options)
			       : !typeset(args, item, args->words[0].text, options);
	if (args->failed)
		return;

	metrics = scanout_text_measure(label->text);
	item->box = place_text(
		args, point,
		(struct scanout_point){ scrolls ? options.width : metrics.width, metrics.height },
		metrics.baseline);
	if (scrolls && metrics.width > options.width) {
		args->failed = !ticker_start(&label->ticker, args, metrics, options.width, speed);
		if (!args->failed)
			tick_text(item, args->assets);
	} else if (scrolls) {
		label->indent = indent_for(options.align, metrics, options.width);
	}
	find_bounds(item, metrics);
	/* Only now is there a box for a gradient to lie over. */
	read_backdrop(args, item, item->bounds);
}

static bool paint_text(const struct item *item, const struct painter *painter)
{
	const struct label *label = item->data;
	int x = item->box.x + label->indent + label->ticker.offset, y = item->box.y;
	struct scanout_paint backdrop = ink_paint(&label->backdrop, painter);

	rounded_box_draw(painter->canvas, &label->plate, &backdrop);
	/* A ticker's start follows its end. */
	for (int copy = 0; copy < (label->ticker.start ? 2 : 1); copy++, x += label->ticker.period)
		scanout_draw_text(painter->canvas, label->text, x, y,
				  painter_color(painter, label->color));
	return true;
}

static void release_text(void *data)
{
	struct label *label = data;

	scanout_text_destroy(label->text);
	ink_finish(&label->backdrop);
	asset_release(label->fonts);
	asset_release(label->ticker.start);
}

const struct kind text_kind = {
	.name = "text",
	.usage = "STRING X Y COLOR",
	.starts_with_text = true,
	.arguments = 4,
	.options = { "size", "font", "anchor", "width", "align", "smooth", "backdrop", "lines",
		     "overflow", "speed", "weight", "shadow" },
	.lay_out = lay_out_text,
	.tick = tick_text,
	.paint = paint_text,
	.release = release_text,
};
