// SPDX-License-Identifier: MIT
#include "raster/canvas.h"
#include "scene/item.h"
#include "scene/picture.h"

/* These are areas in pixels. */
#define LARGE_PICTURE (512 * 512L)
#define LARGE_SHEET   (2048 * 2048L)

/* A request is what the statement asks for. */
struct request {
	struct scanout_point point, size;
	bool sized, cropped;
	enum scanout_fit fit;
	int above;
	struct scanout_blit_options blit;
	struct source source;
	struct picture_facts facts;
};

/* An image holds what is left to do at each paint. */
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
	request->above = pixel_at(read_length(args, option(args, "above"), AXIS_Y, INT_MAX));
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

/* This rounds outwards to a grid, so that a picture that is being panned is seldom made again. */
static void widen(int *start, int *length, int whole, int screen)
{
	int64_t grid = screen / 2 + 1, end = (*start + *length + grid - 1) / grid * grid;

	*start -= (int)(*start % grid);
	*length = (int)MIN(end, whole) - *start;
}

/* The window is the part of a picture that is worth making, from its own top left corner. */
static struct scanout_rect choose_window(struct scanout_rect placed, struct scanout_rect visible,
					 struct scanout_rect screen)
{
	struct scanout_rect window = { visible.x - placed.x, visible.y - placed.y, visible.width,
				       visible.height };

	if (rect_area(placed) <= rect_area(screen) &&
	    canvas_check_size(placed.width, placed.height, NULL))
		return (struct scanout_rect){ 0, 0, placed.width, placed.height };
	widen(&window.x, &window.width, placed.width, screen.width);
	widen(&window.y, &window.height, placed.height, screen.height);
	return window;
}

/* The decoder crops and scales, but leaves flipping and turning to the blit. */
static struct scanout_image_options ask_decoder(const struct scanout_blit_options *blit,
						struct scanout_rect window)
{
	bool swap = rotation_swaps_sides(blit->rotation);
	struct scanout_image_options part = {
		.crop = blit->crop,
		.width = swap ? blit->height : blit->width,
		.height = swap ? blit->width : blit->height,
		.window = rect_rotate(window, blit->width, blit->height, (4 - blit->rotation) % 4),
	};

	if (blit->flip & SCANOUT_FLIP_HORIZONTAL)
		part.window.x = part.width - part.window.x - part.window.width;
	if (blit->flip & SCANOUT_FLIP_VERTICAL)
		part.window.y = part.height - part.window.y - part.window.height;
	return part;
}

static bool is_plain_blend(const struct scanout_blit_options *blit)
{
	return blit->filter == SCANOUT_FILTER_SMOOTH && blit->mode == SCANOUT_BLIT_BLEND &&
	       !blit_drops_pixels(blit);
}

/*
 * Decoding just what is shown saves memory. Decoding it all saves time when the file is used many
 * times over, as a small picture or a sheet of sprites may be.
 */
static bool decoder_should_shape(const struct request *request, bool scales)
{
	int64_t area = rect_area(request->facts.bounds);

	if (request->facts.scalable && scales)
		return true;
	if (!scales || !is_plain_blend(&request->blit))
		return area > LARGE_SHEET;
	return request->facts.animated || area > (request->cropped ? LARGE_SHEET : LARGE_PICTURE);
}

/* This does once all of the blit that it can, and leaves the rest in `image->blit`. */
static bool prepare(struct args *args, struct image *image, struct request *request,
		    struct scanout_rect window, bool scales)
{
	struct scanout_image_options part = { 0 };
	struct scanout_blit_options *blit = &image->blit;
	bool shaped = decoder_should_shape(request, scales);
	bool through = shaped && scales && !is_plain_blend(blit);
	struct asset *decoded;

	if (shaped)
		part = ask_decoder(blit, window);
	image->asset = decoded = picture_decode(args->assets, &request->source, &request->facts,
						part, through ? blit : NULL, args->error);
	if (!decoded || (!shaped && (!scales || request->facts.animated)))
		return decoded;

	if (through) {
		*blit = (struct scanout_blit_options){ .transparency = blit->transparency,
						       .flip = blit->flip,
						       .rotation = blit->rotation };
	} else if (shaped) {
		blit->crop = (struct scanout_rect){ 0 };
		blit->width = blit->height = 0;
	} else {
		image->asset = picture_scale(args->assets, decoded, *blit, window, args->error);
		*blit = (struct scanout_blit_options){ .transparency = blit->transparency };
		asset_release(decoded);
	}
	image->x += window.x;
	image->y += window.y;
	return image->asset;
}

/* A picture that all but fills the screen is a wallpaper, which is meant to lie under the rest. */
static bool is_in_the_way(struct scanout_rect shown, int above, struct scanout_rect screen)
{
	shown = rect_intersect(shown, screen);
	return !rect_is_empty(shown) && rect_bottom(shown) > above &&
	       rect_area(shown) * 10 < rect_area(screen) * 9;
}

static bool place(struct args *args, struct item *item, struct request *request)
{
	struct scanout_rect own = request->facts.bounds, box, placed, visible;
	struct image *image = item->data;
	const struct picture *picture;

	if (request->cropped)
		own = rect_intersect(request->blit.crop, own);
	if (rotation_swaps_sides(request->blit.rotation))
		own = (struct scanout_rect){ .width = own.height, .height = own.width };
	item->box = box = place_box(
		args, request->point,
		request->sized ? request->size : (struct scanout_point){ own.width, own.height });
	placed = scanout_fit_rect(own.width, own.height, box, request->fit);
	if (is_in_the_way(rect_intersect(placed, box), request->above, args->screen)) {
		/* The gap keeps it off the top edge. */
		box.y = request->above / 16;
		box.height = request->above - box.y;
		placed = scanout_fit_rect(placed.width, placed.height, box, SCANOUT_FIT_SCALE_DOWN);
		item->box = box;
	}
	visible = rect_intersect(rect_intersect(placed, box), args->screen);
	if (rect_is_empty(own) || rect_is_empty(visible))
		return true;

	*image = (struct image){ .x = placed.x, .y = placed.y, .blit = request->blit };
	image->blit.width = placed.width;
	image->blit.height = placed.height;
	if (!prepare(args, image, request, choose_window(placed, visible, args->screen),
		     placed.width != own.width || placed.height != own.height))
		return false;
	picture = image->asset->object;
	item->bounds = visible;
	item->opaque = picture_is_solid(picture, &image->blit) && image->blit.transparency <= 0;
	item->shaded = true;
	item->frame = picture->frame;
	item->due = picture->due;
	return true;
}

static void lay_out_image(struct args *args, struct item *item)
{
	const struct word *file = &args->words[0];
	struct request request = { 0 };

	item_allocate(item, args, sizeof(struct image));
	read_request(args, &request);
	place_box(args, request.point, request.size); /* This checks the anchor. */
	if (!*file->text && !file->live)
		args_reject(args, file, "names no file");
	if (args->failed || args_only_checking(args) || !*file->text)
		return;
	args->failed = !item_locate_file(args, file->text, &request.source) ||
		       !picture_facts(args->assets, &request.source, &request.facts, args->error) ||
		       !place(args, item, &request) ||
		       !item_remember_file(item, args, &request.source);
}

static void tick_image(struct item *item, const struct assets *assets)
{
	struct image *image = item->data;
	struct picture *picture = image->asset->object;

	picture_advance(picture, assets);
	item->frame = picture->frame;
	item->due = picture->due;
}

static bool paint_image(const struct item *item, const struct painter *painter)
{
	const struct image *image = item->data;
	const struct picture *picture = image->asset->object;

	return scanout_blit(painter->canvas, picture->canvas, image->x, image->y, &image->blit,
			    painter->error);
}

static void release_image(void *data)
{
	asset_release(((struct image *)data)->asset);
}

const struct kind image_kind = {
	.name = "image",
	.usage = "FILE X Y",
	.starts_with_text = true,
	.arguments = 3,
	.options = { "size", "fit", "anchor", "crop", "flip", "rotate", "filter", "mode", "opacity",
		     "key", "alpha-min", "alpha-below", "above", "tap" },
	.lay_out = lay_out_image,
	.tick = tick_image,
	.paint = paint_image,
	.release = release_image,
};
