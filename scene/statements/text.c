// SPDX-License-Identifier: MIT
#include <scanout/text.h>

#include "raster/rect.h"
#include "scene/assets.h"
#include "scene/item.h"
#include "text/font_name.h"

/* This is a share of the screen's shorter side. */
#define USUAL_SIZE 0.03
/* A view's fonts count for this little, so that they are kept while no text shows. */
#define FONTS_BYTES (1 << 20)

struct label {
	struct asset *fonts;
	struct scanout_text *text;
	struct scanout_color color, backdrop;
};

static void destroy_fonts(void *fonts)
{
	scanout_fonts_destroy(fonts);
}

/* Each view has its own, since views may be on different threads. */
static struct asset *use_fonts(struct assets *assets, struct scanout_error *error)
{
	static const struct asset_type type = { destroy_fonts };
	struct asset_key key = { &type, "", 0 };
	struct asset *asset = assets_find(assets, key);
	struct scanout_fonts *fonts = asset ? NULL : scanout_fonts_create(error);

	return fonts ? assets_add(assets, key, fonts, FONTS_BYTES, error) : asset;
}

static enum scanout_align read_align(struct args *args)
{
	static const char *const sides[] = { "left", "center", "right", NULL };
	const struct word *align = option(args, "align");
	/* The anchor moves a box that is two pixels wide by none, one or both of them. */
	int side = -place_box(args, (struct scanout_point){ 0 }, (struct scanout_point){ 2, 0 }).x;

	if (align && (*align->text || !align->live))
		side = read_choice(args, align, sides);
	else if (!option(args, "anchor"))
		return SCANOUT_ALIGN_START;
	return (enum scanout_align)(SCANOUT_ALIGN_LEFT + side);
}

static bool typeset(struct args *args, struct item *item, struct scanout_text_options options)
{
	struct label *label = item->data;
	struct source source = { 0 };

	label->fonts = use_fonts(args->assets, args->error);
	if (!label->fonts)
		return false;
	if (options.font && (font_name_is_file(options.font) ||
			     scene_attachment(args->assets->scene, options.font))) {
		if (!item_locate_file(args, options.font, &source) ||
		    !item_remember_file(item, args, &source))
			return false;
		options.font = source.path;
	}
	if (source.attachment &&
	    !scanout_fonts_attach(label->fonts->object, source.path, source.attachment->data,
				  source.attachment->size, args->error))
		return false;
	label->text = scanout_text_create(label->fonts->object, args->words[0].text, &options,
					  args->error);
	return label->text;
}

/* A backdrop is as high as the lines, but follows the ink across, since the box may be far wider.
 */
static struct scanout_rect with_margins(struct scanout_rect ink, struct scanout_rect box,
					int margin)
{
	return rect_union(ink, (struct scanout_rect){ ink.x - margin, box.y, ink.width + 2 * margin,
						      box.height });
}

static void lay_out_text(struct args *args, struct item *item)
{
	struct label *label = item_allocate(item, args, sizeof(*label));
	const struct word *font = option(args, "font");
	struct scanout_point point = read_point(args, &args->words[1]);
	struct scanout_text_options options = { .font = font ? font->text : NULL };
	struct scanout_text_metrics metrics;

	if (!label)
		return;
	label->color = read_color(args, &args->words[3]);
	options.size = read_length(args, option(args, "size"), AXIS_SHORTER,
				   USUAL_SIZE * MIN(args->screen.width, args->screen.height));
	options.width = pixel_at(read_length(args, option(args, "width"), AXIS_X, 0) + 0.5);
	options.width = MAX(options.width, 0);
	options.align = read_align(args);
	options.hard_edges = !read_smooth(args, !args->mono);
	label->backdrop = read_color(args, option(args, "backdrop"));
	if (args->failed || args_only_checking(args) || options.size <= 0)
		return;
	args->failed = !typeset(args, item, options);
	if (args->failed)
		return;

	metrics = scanout_text_measure(label->text);
	item->box = place_box(args, point, (struct scanout_point){ metrics.width, metrics.height });
	item->bounds = metrics.ink;
	item->bounds.x += item->box.x;
	item->bounds.y += item->box.y;
	if (label->backdrop.a && !rect_is_empty(item->bounds))
		item->bounds = with_margins(item->bounds, item->box, metrics.line_height / 4);
}

static bool paint_text(const struct item *item, const struct painter *painter)
{
	const struct label *label = item->data;

	scanout_fill_rect(painter->canvas, item->bounds, painter_color(painter, label->backdrop));
	scanout_draw_text(painter->canvas, label->text, item->box.x, item->box.y,
			  painter_color(painter, label->color));
	return true;
}

static void release_text(void *data)
{
	struct label *label = data;

	scanout_text_destroy(label->text);
	asset_release(label->fonts);
}

const struct kind text_kind = {
	.name = "text",
	.usage = "STRING X Y COLOR",
	.starts_with_text = true,
	.arguments = 4,
	.options = { "size", "font", "anchor", "width", "align", "smooth", "backdrop", "tap" },
	.lay_out = lay_out_text,
	.paint = paint_text,
	.release = release_text,
};
