// SPDX-License-Identifier: MIT
/* A qr or a chromaticity is made once, as a canvas among the view's assets. */
#include <string.h>

#include <scanout/blit.h>
#include <scanout/chart.h>

#include "base/error.h"
#include "base/spelling.h"
#include "raster/canvas.h"
#include "scene/assets.h"
#include "scene/item.h"

struct chart {
	struct asset *asset;
	struct scanout_rect place;
};

static void destroy_canvas(void *canvas)
{
	scanout_canvas_destroy(canvas);
}

static const struct asset_type qr_type = { destroy_canvas }, diagram_type = { destroy_canvas };

/* Caches the canvas and takes ownership of it. Returns NULL for a NULL canvas. */
static struct asset *keep(struct args *args, struct asset_key key, struct scanout_canvas *canvas)
{
	if (!canvas)
		return NULL;
	return assets_add(args->assets, key, canvas,
			  (size_t)canvas->stride * (size_t)canvas->bounds.height, args->error);
}

/* A square takes three words, X Y SIZE. */
static struct scanout_rect read_square(struct args *args, const struct word *words)
{
	struct scanout_point point = read_point(args, words);
	double side = pixel_at(read_thickness(args, &words[2], 0) + 0.5);

	return place_box(args, point, (struct scanout_point){ side, side });
}

static bool paint_chart(const struct item *item, const struct painter *painter)
{
	const struct chart *chart = item->data;
	struct scanout_blit_options blit = { .width = chart->place.width,
					     .height = chart->place.height,
					     .filter = SCANOUT_FILTER_NEAREST };

	return scanout_blit(painter->canvas, chart->asset->object, chart->place.x, chart->place.y,
			    &blit, painter->error);
}

static void release_chart(void *data)
{
	asset_release(((struct chart *)data)->asset);
}

static bool place_qr(struct args *args, struct chart *chart, const char *text,
		     struct scanout_rect box)
{
	struct asset_key key = { &qr_type, text, strlen(text) };
	int modules, side;

	chart->asset = assets_find(args->assets, key);
	if (!chart->asset)
		chart->asset = keep(args, key, scanout_qr_create(text, args->error));
	if (!chart->asset)
		return false;
	modules = scanout_canvas_width(chart->asset->object);
	side = box.width / modules * modules;
	if (side < modules)
		return fail(args->error, SCANOUT_ERROR_INVALID,
			    "a size of %d is too small for this QR code, which needs %d pixels; "
			    "enlarge it or shorten the text",
			    box.width, modules);
	chart->place = (struct scanout_rect){ box.x + (box.width - side) / 2,
					      box.y + (box.height - side) / 2, side, side };
	return true;
}

static void lay_out_qr(struct args *args, struct item *item)
{
	struct chart *chart = item_allocate(item, args, sizeof(*chart));
	struct scanout_rect box = read_square(args, args->words + 1);

	if (args->failed || args_only_checking(args) || !*args->words[0].text || !box.width)
		return;
	args->failed = !place_qr(args, chart, args->words[0].text, box);
	item->bounds = item->box = box;
	item->opaque = true;
}

/* What whole modules leave over widens the quiet zone, so the box is the same for any text. */
static bool paint_qr(const struct item *item, const struct painter *painter)
{
	scanout_fill_rect(painter->canvas, item->bounds, scanout_rgb(255, 255, 255));
	return paint_chart(item, painter);
}

const struct kind qr_kind = {
	.name = "qr",
	.usage = "STRING X Y SIZE",
	.starts_with_text = true,
	.arguments = 4,
	.options = { "anchor" },
	.lay_out = lay_out_qr,
	.paint = paint_qr,
	.release = release_chart,
};

/* Returns false if no gamut is to be outlined. */
static bool read_gamut(struct args *args, const struct word *word, struct scanout_gamut *gamut)
{
	static const struct {
		const char *name;
		struct scanout_gamut gamut;
	} known[] = {
		{ "srgb", { { 0.640, 0.330 }, { 0.300, 0.600 }, { 0.150, 0.060 } } },
		{ "display-p3", { { 0.680, 0.320 }, { 0.265, 0.690 }, { 0.150, 0.060 } } },
		{ "adobe-rgb", { { 0.640, 0.330 }, { 0.210, 0.710 }, { 0.150, 0.060 } } },
		{ "rec2020", { { 0.708, 0.292 }, { 0.170, 0.797 }, { 0.131, 0.046 } } },
	};
	const char *name = word && *word->text ? word->text : "srgb";
	double xy[6];

	for (size_t i = 0; i < ARRAY_SIZE(known); i++)
		if (word_equals(name, known[i].name)) {
			*gamut = known[i].gamut;
			return true;
		}
	if (word_equals(name, "none") ||
	    !read_numbers(args, word, xy, ARRAY_SIZE(xy),
			  "srgb, display-p3, adobe-rgb, rec2020, none or rx,ry,gx,gy,bx,by"))
		return false;
	*gamut = (struct scanout_gamut){ { xy[0], xy[1] }, { xy[2], xy[3] }, { xy[4], xy[5] } };
	return true;
}

/* Only the part that shows is made. */
static struct asset *make_diagram(struct args *args, struct scanout_rect box,
				  struct scanout_rect visible, const struct scanout_gamut *gamut)
{
	static const struct scanout_gamut none;
	struct {
		struct scanout_rect box, visible;
		struct scanout_gamut gamut;
	} recipe = { box, visible, gamut ? *gamut : none };
	struct asset_key key = { &diagram_type, &recipe,
				 sizeof(recipe) - (gamut ? 0 : sizeof(*gamut)) };
	struct asset *asset = assets_find(args->assets, key);
	struct scanout_canvas *canvas;

	if (asset)
		return asset;
	canvas = scanout_canvas_create(visible.width, visible.height, SCANOUT_FORMAT_ARGB8888,
				       args->error);
	box.x -= visible.x;
	box.y -= visible.y;
	if (canvas)
		scanout_draw_chromaticity(canvas, box, gamut);
	return keep(args, key, canvas);
}

static void lay_out_chromaticity(struct args *args, struct item *item)
{
	struct chart *chart = item_allocate(item, args, sizeof(*chart));
	struct scanout_rect box = read_square(args, args->words);
	struct scanout_rect visible = rect_intersect(box, args->place.clip);
	struct scanout_gamut gamut;
	bool outlined = read_gamut(args, option(args, "gamut"), &gamut);

	if (args->failed || args_only_checking(args) || rect_is_empty(visible))
		return;
	chart->asset = make_diagram(args, box, visible, outlined ? &gamut : NULL);
	args->failed = !chart->asset;
	item->bounds = chart->place = visible;
	item->box = box;
	item->shaded = true;
}

const struct kind chromaticity_kind = {
	.name = "chromaticity",
	.usage = "X Y SIZE",
	.arguments = 3,
	.options = { "gamut", "anchor" },
	.lay_out = lay_out_chromaticity,
	.paint = paint_chart,
	.release = release_chart,
};
