// SPDX-License-Identifier: MIT
#include "scene/picture.h"

#include <stdlib.h>

#include "base/error.h"
#include "raster/canvas.h"
#include "raster/sprite.h"
#include "scene/hash.h"

/* An animation that cannot keep up skips this many frames, and beyond that plays slower. */
#define MAX_SKIPPED_FRAMES 2

static struct scanout_image *open_source(const struct source *source, struct scanout_error *error)
{
	const struct attachment *attached = source->attachment;

	if (attached)
		return scanout_image_open_memory(attached->data, attached->size, source->path,
						 error);
	return scanout_image_open(source->path, error);
}

static struct asset *read_facts(struct assets *assets, const struct source *source,
				struct scanout_error *error)
{
	struct scanout_image *image = open_source(source, error);
	struct picture_facts *facts = image ? malloc(sizeof(*facts)) : NULL;

	if (facts)
		*facts = (struct picture_facts){
			{ 0, 0, scanout_image_width(image), scanout_image_height(image) },
			scanout_image_is_animated(image),
		};
	else if (image)
		fail_memory(error);
	scanout_image_close(image);
	if (!facts)
		return NULL;
	return assets_add(assets,
			  (struct asset){ .key = source->key, .object = facts, .destroy = free },
			  error);
}

bool picture_facts(struct assets *assets, const struct source *source, struct picture_facts *facts,
		   struct scanout_error *error)
{
	struct asset *asset = assets_find(assets, source->key);

	if (!asset)
		asset = read_facts(assets, source, error);
	if (!asset)
		return false;
	*facts = *(struct picture_facts *)asset->object;
	asset_release(asset);
	return true;
}

static void destroy_picture(void *object)
{
	struct picture *picture = object;

	scanout_image_close(picture->animation);
	scanout_canvas_destroy(picture->canvas);
	free(picture);
}

static struct picture *create_picture(struct scanout_error *error)
{
	struct picture *picture = calloc(1, sizeof(*picture));

	if (picture)
		picture->due = SCANOUT_NEVER;
	else
		fail_memory(error);
	return picture;
}

/* Takes over the picture, which has no canvas if making it failed. */
static struct asset *keep(struct assets *assets, uint64_t key, struct picture *picture,
			  struct scanout_error *error)
{
	struct asset made = { .key = key, .object = picture, .destroy = destroy_picture };

	if (!picture->canvas) {
		destroy_picture(picture);
		return NULL;
	}
	made.bytes = (size_t)rect_area(picture->canvas->bounds) * sizeof(uint32_t);
	/* Its decoder holds a file and memory that we cannot count, so it must not linger. */
	if (picture->animation)
		made.bytes += ASSETS_KEPT_IDLE;
	else if (picture->canvas->format == SCANOUT_FORMAT_ARGB8888)
		sprite_freeze(picture->canvas, NULL); /* should it fail, drawing is only slower */
	return assets_add(assets, made, error);
}

static uint64_t hash_geometry(uint64_t hash, struct scanout_rect crop, int width, int height,
			      struct scanout_rect window)
{
	int64_t numbers[] = { crop.x, crop.y,	crop.width, crop.height,  width,
			      height, window.x, window.y,   window.width, window.height };

	return hash_numbers(hash, numbers, ARRAY_SIZE(numbers));
}

static void schedule(struct picture *picture, int64_t shown_at)
{
	int delay = scanout_image_delay(picture->animation);

	picture->due = delay < 0 ? SCANOUT_NEVER : shown_at + delay;
}

struct asset *picture_decode(struct assets *assets, const struct source *source,
			     struct scanout_image_options part, struct scanout_error *error)
{
	const struct scanout_scene_options *options = &assets->scene->options;
	uint64_t key = hash_geometry(source->key, part.crop, part.width, part.height, part.window);
	struct asset *asset = assets_find(assets, key);
	struct picture *picture = asset ? NULL : create_picture(error);

	if (!picture)
		return asset;
	part.ignore_profile = options->ignore_profiles;
	part.accept_partial = options->accept_partial;
	part.warn = options->warn;
	part.warn_context = options->warn_context;
	picture->animation = open_source(source, error);
	if (picture->animation)
		picture->canvas = scanout_image_read(picture->animation, &part, error);
	if (picture->canvas)
		schedule(picture, assets->time);
	if (picture->due == SCANOUT_NEVER) {
		scanout_image_close(picture->animation);
		picture->animation = NULL;
	}
	return keep(assets, key, picture, error);
}

bool blit_drops_pixels(const struct scanout_blit_options *blit)
{
	return blit->key.a || blit->alpha_min || blit->alpha_below;
}

bool picture_is_solid(const struct picture *picture, const struct scanout_blit_options *blit)
{
	return !blit_drops_pixels(blit) && (picture->canvas->format != SCANOUT_FORMAT_ARGB8888 ||
					    blit->mode != SCANOUT_BLIT_BLEND);
}

struct asset *picture_scale(struct assets *assets, const struct asset *still,
			    struct scanout_blit_options blit, struct scanout_rect window,
			    struct scanout_error *error)
{
	int64_t recipe[] = { blit.mode,	     scanout_color_to_argb(blit.key),
			     blit.alpha_min, blit.alpha_below,
			     blit.flip,	     blit.rotation,
			     blit.filter };
	uint64_t key = hash_geometry(hash_numbers(still->key, recipe, ARRAY_SIZE(recipe)),
				     blit.crop, blit.width, blit.height, window);
	const struct picture *original = still->object;
	struct asset *asset = assets_find(assets, key);
	struct picture *picture = asset ? NULL : create_picture(error);

	if (!picture)
		return asset;
	picture->canvas =
		scanout_canvas_create(window.width, window.height,
				      picture_is_solid(original, &blit) ? SCANOUT_FORMAT_XRGB8888
									: SCANOUT_FORMAT_ARGB8888,
				      error);
	blit.transparency = 0;
	if (blit.mode == SCANOUT_BLIT_COPY)
		blit.mode = SCANOUT_BLIT_CONSTANT;
	if (picture->canvas &&
	    !scanout_blit(picture->canvas, original->canvas, -window.x, -window.y, &blit, error)) {
		destroy_picture(picture);
		return NULL;
	}
	return keep(assets, key, picture, error);
}

void picture_advance(struct picture *picture, const struct assets *assets)
{
	const struct scanout_scene_options *options = &assets->scene->options;
	struct scanout_error error;

	for (int skipped = 0; picture->due <= assets->time; skipped++) {
		/* After a failure the last good frame stays, for good. */
		if (!scanout_image_advance(picture->animation, picture->canvas, &error) &&
		    options->warn)
			options->warn(options->warn_context, error.message);
		picture->frame++;
		schedule(picture, skipped < MAX_SKIPPED_FRAMES ? picture->due : assets->time);
	}
}
