// SPDX-License-Identifier: MIT
/*
 * The `image` statement: places a picture, and divides the work between decoder, cache and paint.
 */
#include <math.h>

#include <scanout/effects.h>

#include "raster/canvas.h"
#include "scene/item.h"
#include "scene/statements/image_request.h"

/* Areas in pixels. */
#define LARGE_PICTURE (512 * 512L)
#define LARGE_SHEET   (2048 * 2048L)

/* A picture is decoded, then perhaps scaled, and then perhaps changed by effects. */
enum stage {
	DECODED,
	SCALED,
	CHANGED,
	STAGES
};

/* An image holds what is left to do at each paint. */
struct image {
	struct asset *stages[STAGES];
	int x, y;
	struct scanout_blit_options blit;

	/* With effects or an angle, this part of the screen is first drawn by itself. */
	struct scanout_rect area;
	struct effects effects;
	double angle;
	struct scanout_point middle; /* The angle puts the middle of the area here. */
};

static struct asset *plain_picture(const struct image *image)
{
	return image->stages[SCALED] ? image->stages[SCALED] : image->stages[DECODED];
}

static bool is_animated(const struct image *image)
{
	return ((const struct picture *)plain_picture(image)->object)->animation;
}

/* Rounds outwards to a grid, so that a picture that is being panned is seldom remade. */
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
static bool decoder_should_shape(const struct image_request *request, bool scales)
{
	int64_t area = rect_area(request->header.bounds);

	if (request->header.scalable && scales)
		return true;
	if (!scales || !is_plain_blend(&request->blit) || request->reshapes)
		return area > LARGE_SHEET;
	return request->header.animated || area > (request->cropped ? LARGE_SHEET : LARGE_PICTURE);
}

/* What an `animate` reshapes is drawn afresh for each frame, as part of painting it. */
static struct resource *resource_unless_moving(const struct args *args,
					       const struct image_request *request)
{
	return request->reshapes ? NULL : args->resource;
}

/* Does as much of the blit as possible ahead of time, and leaves the rest in `image->blit`. */
static bool prepare(struct args *args, struct image *image, struct image_request *request,
		    struct scanout_rect window, bool scales)
{
	struct scanout_image_options part = { 0 };
	struct scanout_blit_options *blit = &image->blit;
	bool shaped = decoder_should_shape(request, scales);
	bool through = shaped && scales && !is_plain_blend(blit);
	struct asset *decoded;

	if (shaped)
		part = ask_decoder(blit, window);
	image->stages[DECODED] = decoded =
		picture_decode(args->assets, args->resource, &request->header, part,
			       through ? blit : NULL, args->error);
	if (!decoded || (!shaped && (!scales || request->header.animated)))
		return decoded;

	if (through) {
		*blit = (struct scanout_blit_options){ .transparency = blit->transparency,
						       .flip = blit->flip,
						       .rotation = blit->rotation };
	} else if (shaped) {
		blit->crop = (struct scanout_rect){ 0 };
		blit->width = blit->height = 0;
	} else {
		image->stages[SCALED] =
			picture_scale(args->assets, decoded, *blit, window,
				      resource_unless_moving(args, request), args->error);
		if (!image->stages[SCALED])
			return false;
		*blit = (struct scanout_blit_options){ .transparency = blit->transparency };
	}
	image->x += window.x;
	image->y += window.y;
	return true;
}

/* A picture that all but fills the screen is a wallpaper, which is meant to lie under the rest. */
static bool is_in_the_way(struct scanout_rect shown, int above, struct scanout_rect screen)
{
	shown = rect_intersect(shown, screen);
	return !rect_is_empty(shown) && rect_bottom(shown) > above &&
	       rect_area(shown) * 10 < rect_area(screen) * 9;
}

static bool change_picture(struct image *image, struct assets *assets, struct resource *resource,
			   struct scanout_error *error)
{
	struct scanout_rect window = { image->area.x - image->x, image->area.y - image->y,
				       image->area.width, image->area.height };
	struct asset *changed = picture_change(assets, plain_picture(image), image->blit, window,
					       &image->effects, resource, error);

	if (!changed)
		return false;
	asset_release(image->stages[CHANGED]);
	image->stages[CHANGED] = changed;
	return true;
}

/* Returns the bounds of `shown`, with its smooth edges, once rotated about the centre of `box`. */
static struct scanout_rect turn(struct image *image, struct scanout_rect shown,
				struct scanout_rect box)
{
	double cosine = cos(image->angle * M_PI / 180), sine = sin(image->angle * M_PI / 180);
	double x = shown.x - box.x + (shown.width - box.width) / 2.0,
	       y = shown.y - box.y + (shown.height - box.height) / 2.0;
	double across = (fabs(shown.width * cosine) + fabs(shown.height * sine)) / 2 + 1;
	double down = (fabs(shown.width * sine) + fabs(shown.height * cosine)) / 2 + 1;
	struct scanout_point middle = { box.x + box.width / 2.0 + x * cosine - y * sine,
					box.y + box.height / 2.0 + x * sine + y * cosine };
	int left = pixel_at(middle.x - across), top = pixel_at(middle.y - down);

	image->middle = middle;
	return (struct scanout_rect){ left, top, pixel_at(middle.x + across) + 1 - left,
				      pixel_at(middle.y + down) + 1 - top };
}

/*
 * The part of `shown` that the turn may bring on screen. A square about the screen serves every
 * angle, so a picture that spins about the screen's middle is made once.
 */
static struct scanout_rect within_reach_of_turn(double angle, struct scanout_rect shown,
						struct scanout_rect box, struct scanout_rect screen)
{
	double cosine = cos(angle * M_PI / 180), sine = sin(angle * M_PI / 180);
	double x = (screen.width - box.width) / 2.0 - box.x,
	       y = (screen.height - box.height) / 2.0 - box.y;
	int reach = (int)ceil(hypot(screen.width, screen.height) / 2) + 3;
	struct scanout_rect square = {
		pixel_at(box.x + box.width / 2.0 + x * cosine + y * sine - reach),
		pixel_at(box.y + box.height / 2.0 - x * sine + y * cosine - reach),
		2 * reach,
		2 * reach,
	};

	return rect_area(shown) <= rect_area(square) ? shown : rect_intersect(shown, square);
}

static struct scanout_rect with_reach_of_blur(struct scanout_rect rect, double blur)
{
	int reach = (int)ceil(fmin(3 * blur, MAX(rect.width, rect.height)));

	return (struct scanout_rect){ rect.x - reach, rect.y - reach, rect.width + 2 * reach,
				      rect.height + 2 * reach };
}

static bool needs_changing(const struct image *image)
{
	return image->angle != 0 || image->effects.blur > 0 || image->effects.radius > 0 ||
	       image->effects.is_tinted;
}

/* A side that is left out follows from the other. */
static struct scanout_point size_for(const struct image_request *request, struct scanout_rect own)
{
	struct scanout_point size = request->size;

	if (!request->sized || rect_is_empty(own))
		return (struct scanout_point){
			request->sized && !isnan(size.x) ? size.x : own.width,
			request->sized && !isnan(size.y) ? size.y : own.height
		};
	if (isnan(size.x))
		size.x = fmin(round(size.y * own.width / own.height), INT_MAX);
	if (isnan(size.y))
		size.y = fmin(round(size.x * own.height / own.width), INT_MAX);
	return size;
}

/* The largest area worth keeping whole. It follows the place, since there may be many cells. */
static int64_t room_for_sliding(const struct args *args)
{
	return MIN(rect_area(args->screen),
		   4 * MIN(rect_area(args->place.box), rect_area(args->screen)));
}

static bool place(struct args *args, struct item *item, struct image_request *request)
{
	struct scanout_rect own = request->header.bounds, box, placed, shown, needed;
	struct image *image = item->data;

	if (request->cropped)
		own = rect_intersect(request->blit.crop, own);
	if (rotation_swaps_sides(request->blit.rotation))
		own = (struct scanout_rect){ .width = own.height, .height = own.width };
	item->box = box = place_box(args, request->point, size_for(request, own));
	placed = scanout_fit_rect(own.width, own.height, box, request->fit);
	if (is_in_the_way(rect_intersect(placed, box), request->above, args->place.box)) {
		/* The gap keeps it off the top edge. */
		box.y = args->place.box.y + (request->above - args->place.box.y) / 16;
		box.height = request->above - box.y;
		placed = scanout_fit_rect(placed.width, placed.height, box, SCANOUT_FIT_SCALE_DOWN);
		item->box = box;
	}
	shown = rect_intersect(placed, box);
	*image = (struct image){ .x = placed.x,
				 .y = placed.y,
				 .blit = request->blit,
				 .effects = request->effects,
				 .angle = request->angle };
	needed = rect_intersect(image->angle != 0 ? turn(image, shown, box) : shown,
				args->place.clip);
	if (rect_is_empty(own) || rect_is_empty(shown) || rect_is_empty(needed))
		return true;
	item->bounds = needed;
	if (image->angle != 0)
		needed = within_reach_of_turn(image->angle, shown, box, args->place.clip);
	if (rect_is_empty(needed)) {
		item->bounds = needed;
		return true;
	}
	/* A picture that slides off the screen is then not changed again at each step. */
	if (needs_changing(image) && rect_area(shown) <= room_for_sliding(args))
		needed = shown;
	else if (image->effects.blur > 0)
		needed = rect_intersect(with_reach_of_blur(needed, image->effects.blur), shown);
	if (image->angle != 0)
		turn(image, needed, box);
	image->area = needed;
	image->effects.corners = (struct scanout_rect){ shown.x - needed.x, shown.y - needed.y,
							shown.width, shown.height };
	image->blit.width = placed.width;
	image->blit.height = placed.height;
	return prepare(args, image, request, choose_window(placed, needed, args->screen),
		       placed.width != own.width || placed.height != own.height) &&
	       (!needs_changing(image) || is_animated(image) ||
		change_picture(image, args->assets, resource_unless_moving(args, request),
			       args->error));
}

static void set_item_flags(struct item *item)
{
	const struct image *image = item->data;
	const struct picture *picture = plain_picture(image)->object;

	item->opaque = picture_is_solid(picture, &image->blit) && image->blit.transparency <= 0 &&
		       image->angle == 0 && image->effects.radius == 0 && !image->effects.is_tinted;
	item->shaded = true;
	/* An animation may be moving on another thread, so its frame is left to the first tick. */
	if (picture->animation) {
		item->due = 0;
		item->played_at = SCANOUT_NEVER;
	}
}

/* A whole picture that has been scaled is kept only if it will be needed again. */
static void keep_stages(const struct args *args, struct item *item)
{
	struct image *image = item->data;

	for (int i = 0; args->words[0].origin & FROM_ANIMATE && i < STAGES; i++)
		item->file->kept_bytes += image->stages[i] ? image->stages[i]->bytes : 0;
	if (image->stages[SCALED] && !has_moving_word(args)) {
		asset_release(image->stages[DECODED]);
		image->stages[DECODED] = NULL;
	}
}

static void lay_out_image(struct args *args, struct item *item)
{
	const struct word *file = &args->words[0];
	struct image_request request = { 0 };

	item_allocate(item, args, sizeof(struct image));
	/* A blit fades in the one pass, and under mode=copy not at all. */
	request.blit.transparency = 1 - item->opacity;
	item->opacity = 1;
	read_request(args, &request);
	place_box(args, request.point, (struct scanout_point){ 0 }); /* validates the anchor */
	if (!*file->text && !file->live)
		args_reject(args, file, "names no file");
	if (args->failed || args_only_checking(args) || !*file->text)
		return;
	args->failed =
		!item_locate_file(args, file->text) ||
		!picture_header(args->assets, args->resource, &request.header, args->error) ||
		!place(args, item, &request) || !item_remember_file(item, args);
	if (args->failed || rect_is_empty(item->bounds))
		return;
	set_item_flags(item);
	keep_stages(args, item);
}

/* If memory is too short for the effects, the last frame stays. */
static void tick_image(struct item *item, struct assets *assets)
{
	struct image *image = item->data;
	const struct picture *picture = plain_picture(image)->object;

	playback_advance(plain_picture(image));
	if (needs_changing(image))
		change_picture(image, assets, NULL, NULL);
	item->frame = picture->head.frame;
	item->due = picture->head.due;
	item->played_at = picture->head.played_at;
}

static const struct scanout_canvas *canvas_of(const struct asset *asset)
{
	return ((const struct picture *)asset->object)->canvas;
}

static bool paint_image(const struct item *item, const struct painter *painter)
{
	const struct image *image = item->data;
	const struct asset *changed = image->stages[CHANGED];

	if (!changed)
		return scanout_blit(painter->canvas, canvas_of(plain_picture(image)), image->x,
				    image->y, &image->blit, painter->error);
	if (image->angle == 0)
		return scanout_blit(
			painter->canvas, canvas_of(changed), image->area.x, image->area.y,
			&(struct scanout_blit_options){ .transparency = image->blit.transparency },
			painter->error);
	scanout_blit_turned(painter->canvas, canvas_of(changed), image->middle.x, image->middle.y,
			    image->angle, 1 - image->blit.transparency);
	return true;
}

static void release_image(void *data)
{
	struct image *image = data;

	for (int i = 0; i < STAGES; i++)
		asset_release(image->stages[i]);
}

const struct kind image_kind = {
	.name = "image",
	.usage = "FILE X Y",
	.starts_with_text = true,
	.lays_out_anywhere = true,
	.arguments = 3,
	.options = { "size", "fit", "anchor", "crop", "flip", "rotate", "filter", "mode", "key",
		     "alpha-min", "alpha-below", "above", "tint", "radius", "blur", "turn" },
	.lay_out = lay_out_image,
	.tick = tick_image,
	.paint = paint_image,
	.release = release_image,
};
