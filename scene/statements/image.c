// SPDX-License-Identifier: MIT
#include <scanout/image.h>

#include "raster/canvas.h"
#include "raster/error.h"
#include "scene/args.h"
#include "scene/assets.h"
#include "scene/hash.h"

/* What the statement asks for. */
struct request {
	struct scanout_point point, size;
	bool sized, cropped;
	enum scanout_fit fit;
	struct scanout_blit_options blit;
};

/* What is left to do at each paint. */
struct image {
	struct asset *asset;
	int x, y;
	struct scanout_blit_options blit;
};

static void read_crop(struct args *args, struct request *request)
{
	double crop[4];

	request->cropped = read_numbers(args, option(args, "crop"), crop, 4, "X,Y,W,H");
	if (request->cropped)
		request->blit.crop = (struct scanout_rect){ pixel_at(crop[0]), pixel_at(crop[1]),
							    pixel_at(crop[2]), pixel_at(crop[3]) };
}

/* The lists are in the order of their enums. */
static void read_request(struct args *args, struct request *request)
{
	static const char *const fits[] = {
		"fill", "contain", "cover", "scale-down", "none", NULL
	};
	static const char *const flips[] = { "none", "h", "v", "hv", NULL };
	static const char *const rotations[] = { "0", "90", "180", "270", NULL };
	static const char *const filters[] = { "smooth", "nearest", NULL };
	static const char *const modes[] = { "blend", "constant", "copy", NULL };
	struct scanout_blit_options *blit = &request->blit;
	const struct word *key = option(args, "key");

	request->point = read_point(args, &args->words[1]);
	request->sized = option(args, "size");
	if (request->sized)
		request->size = read_size(args, option(args, "size"));
	request->fit = (enum scanout_fit)read_choice(args, option(args, "fit"), fits);
	read_crop(args, request);
	blit->flip = (enum scanout_flip)read_choice(args, option(args, "flip"), flips);
	blit->rotation =
		(enum scanout_rotation)read_choice(args, option(args, "rotate"), rotations);
	blit->filter = (enum scanout_filter)read_choice(args, option(args, "filter"), filters);
	blit->mode = (enum scanout_blit_mode)read_choice(args, option(args, "mode"), modes);
	blit->transparency = 1 - read_number(args, option(args, "opacity"), 0, 1, 1);
	blit->key = read_color(args, key);
	blit->key.a = key && *key->text ? 255 : 0;
	blit->alpha_min = (int)read_integer(args, option(args, "alpha-min"), 0, 256, 0);
	blit->alpha_below = (int)read_integer(args, option(args, "alpha-below"), 0, 256, 256);
	/* No alpha is under 0, but to a blit 0 means no test. */
	if (!blit->alpha_below)
		blit->alpha_min = 256;
	blit->alpha_below %= 256;
	if (blit->mode == SCANOUT_BLIT_COPY)
		blit->transparency = 0;
}

static bool drops_pixels(const struct scanout_blit_options *blit)
{
	return blit->key.a || blit->alpha_min || blit->alpha_below;
}

static bool is_solid(const struct scanout_canvas *picture, const struct scanout_blit_options *blit)
{
	return !drops_pixels(blit) &&
	       (picture->format != SCANOUT_FORMAT_ARGB8888 || blit->mode != SCANOUT_BLIT_BLEND);
}

static void destroy_canvas(void *canvas)
{
	scanout_canvas_destroy(canvas);
}

static struct asset *keep_canvas(struct assets *assets, uint64_t key, struct scanout_canvas *canvas,
				 struct scanout_error *error)
{
	struct asset made = { .key = key, .object = canvas, .destroy = destroy_canvas };

	if (!canvas)
		return NULL;
	made.bytes = (size_t)rect_area(canvas->bounds) * sizeof(uint32_t);
	return assets_add(assets, made, error);
}

static struct asset *decode(struct assets *assets, const struct source *source,
			    struct scanout_error *error)
{
	const struct attachment *attached = source->attachment;
	struct asset *asset = assets_find(assets, source->key);
	struct scanout_canvas *canvas;

	if (asset)
		return asset;
	canvas = attached ? scanout_image_decode(attached->data, attached->size, NULL, error)
			  : scanout_image_load(source->path, NULL, error);
	if (!canvas && attached)
		error_prefix(error, "%s", source->path);
	return keep_canvas(assets, source->key, canvas, error);
}

static struct asset *scale(struct assets *assets, const struct image *image,
			   struct scanout_error *error)
{
	struct scanout_blit_options blit = image->blit;
	int64_t recipe[] = {
		blit.mode,	 scanout_color_to_argb(blit.key),
		blit.alpha_min,	 blit.alpha_below,
		blit.crop.x,	 blit.crop.y,
		blit.crop.width, blit.crop.height,
		blit.flip,	 blit.rotation,
		blit.width,	 blit.height,
		blit.filter,
	};
	uint64_t key = hash_numbers(image->asset->key, recipe, ARRAY_SIZE(recipe));
	const struct scanout_canvas *picture = image->asset->object;
	struct asset *asset = assets_find(assets, key);
	struct scanout_canvas *scaled;

	if (asset)
		return asset;
	scaled = scanout_canvas_create(blit.width, blit.height,
				       is_solid(picture, &blit) ? SCANOUT_FORMAT_XRGB8888
								: SCANOUT_FORMAT_ARGB8888,
				       error);
	/* Over clear pixels, this leaves in the alpha just what the mode and the tests let through.
	 */
	blit.transparency = 0;
	if (blit.mode == SCANOUT_BLIT_COPY)
		blit.mode = SCANOUT_BLIT_CONSTANT;
	if (scaled && !scanout_blit(scaled, picture, 0, 0, &blit, error)) {
		scanout_canvas_destroy(scaled);
		return NULL;
	}
	return keep_canvas(assets, key, scaled, error);
}

static bool place(struct args *args, struct item *item, const struct request *request)
{
	struct image *image = item->data;
	const struct scanout_canvas *picture = image->asset->object;
	struct scanout_rect own, box, placed;
	struct asset *scaled;

	image->blit = request->blit;
	own = request->cropped ? rect_intersect(image->blit.crop, picture->bounds)
			       : picture->bounds;
	if (rotation_swaps_sides(image->blit.rotation))
		own = (struct scanout_rect){ .width = own.height, .height = own.width };
	box = place_box(args, request->point,
			request->sized ? request->size
				       : (struct scanout_point){ own.width, own.height });
	if (rect_is_empty(own) || rect_is_empty(rect_intersect(box, args->screen)))
		return true;

	placed = scanout_fit_rect(own.width, own.height, box, request->fit);
	item->bounds = rect_intersect(placed, box);
	item->opaque = is_solid(picture, &image->blit) && image->blit.transparency <= 0;
	image->x = placed.x;
	image->y = placed.y;
	image->blit.width = placed.width;
	image->blit.height = placed.height;

	/* Scale once, unless most of the result would never be seen. */
	if ((placed.width == own.width && placed.height == own.height) ||
	    rect_area(placed) > 2 * rect_area(args->screen) ||
	    !canvas_check_size(placed.width, placed.height, NULL))
		return true;
	scaled = scale(args->assets, image, args->error);
	asset_release(image->asset);
	image->asset = scaled;
	image->blit = (struct scanout_blit_options){ .transparency = image->blit.transparency };
	return scaled;
}

static void lay_out_image(struct args *args, struct item *item)
{
	struct image *image = item_allocate(item, args, sizeof(*image));
	const struct word *file = &args->words[0];
	struct request request = { 0 };
	struct source source;

	read_request(args, &request);
	place_box(args, request.point, request.size); /* to check the anchor */
	if (!*file->text && !file->live)
		args_reject(args, file, "names no file");
	if (args->failed || args_only_checking(args) || !*file->text)
		return;

	if (assets_locate(args->assets, file->text, &source, args->error)) {
		item->look = source.key;
		item->shaded = true;
		image->asset = decode(args->assets, &source, args->error);
	}
	args->failed = !image->asset || !place(args, item, &request);
}

static bool paint_image(const struct item *item, const struct painter *painter)
{
	const struct image *image = item->data;

	return scanout_blit(painter->canvas, image->asset->object, image->x, image->y, &image->blit,
			    painter->error);
}

static void release_image(void *data)
{
	asset_release(((struct image *)data)->asset);
}

const struct kind image_kind = {
	.name = "image",
	.usage = "FILE X Y",
	.arguments = 3,
	.options = { "size", "fit", "anchor", "crop", "flip", "rotate", "filter", "mode", "opacity",
		     "key", "alpha-min", "alpha-below" },
	.lay_out = lay_out_image,
	.paint = paint_image,
	.release = release_image,
};
