// SPDX-License-Identifier: MIT
#include "scene/picture.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <scanout/effects.h>

#include "base/error.h"
#include "loaders/image.h"
#include "raster/canvas.h"
#include "raster/sprite.h"

/* An animation that cannot keep up skips this many frames, and beyond that plays slower. */
#define MAX_SKIPPED_FRAMES 2
/* An animation plays from memory, to save a descriptor, unless it is large and few are open. */
#define LARGE_FILE     (1 << 20)
#define MAX_OPEN_FILES 32
/* A decoder has buffers of about this size, besides two frames. */
#define DECODER_BYTES (32 << 10)

/* A recipe is the key of a picture. Reading only the header has a recipe of just the stamp. */
struct recipe {
	struct stamp stamp;
	struct scanout_rect crop, window;
	int width, height;
	int mode, alpha_min, alpha_below, flip, rotation, filter;
	uint32_t key, unused;
};

_Static_assert(sizeof(struct recipe) == sizeof(struct stamp) + 18 * sizeof(int),
	       "a key has no padding");

static void destroy_picture(void *object)
{
	struct picture *picture = object;

	scanout_image_close(picture->animation);
	scanout_canvas_destroy(picture->canvas);
	asset_release(picture->copy);
	if (picture->open_files)
		--*picture->open_files;
	free(picture);
}

static const struct asset_type decoded_type = { destroy_picture },
			       scaled_type = { destroy_picture },
			       changed_type = { destroy_picture }, facts_type = { free },
			       copy_type = { free }, fault_type = { free };

static void keep_copy_of(struct assets *assets, struct asset_key key, const void *data, size_t size)
{
	void *copy = malloc(size);

	/* If memory is short, the only cost is that the file is read again. */
	if (copy)
		asset_release(assets_add(assets, key, memcpy(copy, data, size), size, NULL));
}

static bool find_copy_of(struct assets *assets, struct asset_key key, void *data, size_t size)
{
	struct asset *asset = assets_find(assets, key);

	if (asset && data)
		memcpy(data, asset->object, size);
	asset_release(asset);
	return asset;
}

/* A file that is at fault would fail again, so its error is kept for as long as its stamp. */
static void report(struct assets *assets, struct asset_key key, const struct scanout_error *cause,
		   struct scanout_error *error)
{
	key.type = &fault_type;
	if (cause->code == SCANOUT_ERROR_CORRUPT || cause->code == SCANOUT_ERROR_NOT_PICTURE ||
	    cause->code == SCANOUT_ERROR_LIMIT || cause->code == SCANOUT_ERROR_UNSUPPORTED)
		keep_copy_of(assets, key, cause, sizeof(*cause));
	if (error)
		*error = *cause;
}

static bool failed_before(struct assets *assets, struct asset_key key, struct scanout_error *error)
{
	key.type = &fault_type;
	return find_copy_of(assets, key, error, sizeof(*error));
}

static struct scanout_image *open_source(const struct source *source, struct scanout_error *error)
{
	const struct attachment *attached = source->attachment;

	if (attached)
		return scanout_image_open_memory(attached->data, attached->size, source->path,
						 error);
	return scanout_image_open(source->path, error);
}

bool picture_facts(struct assets *assets, struct source *source, struct picture_facts *facts,
		   struct scanout_error *error)
{
	struct asset_key key = { &facts_type, &source->stamp, sizeof(source->stamp) };
	struct scanout_image *image;
	struct scanout_error cause;

	if (find_copy_of(assets, key, facts, sizeof(*facts)))
		return true;
	if (failed_before(assets, key, error))
		return false;
	image = open_source(source, &cause);
	source_confirm(source);
	if (!image) {
		report(assets, key, &cause, error);
		return false;
	}
	*facts = (struct picture_facts){
		{ 0, 0, scanout_image_width(image), scanout_image_height(image) },
		scanout_image_is_animated(image),
		image_is_scalable(image),
	};
	scanout_image_close(image);
	keep_copy_of(assets, key, facts, sizeof(*facts));
	return true;
}

static bool read_file(const char *path, char *bytes, size_t size, struct scanout_error *error)
{
	int file = open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY | O_NONBLOCK);
	ssize_t got = file < 0 ? -1 : 0;

	while (file >= 0 && size && (got = read(file, bytes, size)) > 0) {
		bytes += got;
		size -= (size_t)got;
	}
	if (size)
		error_set_errno(error, got < 0 ? errno : ENODATA, "%s: cannot read it", path);
	if (file >= 0)
		close(file);
	return !size;
}

static struct asset *copy_file(struct assets *assets, struct source *source,
			       struct scanout_error *error)
{
	struct asset_key key = { &copy_type, &source->stamp, sizeof(source->stamp) };
	struct asset *asset = assets_find(assets, key);
	size_t size = (size_t)source->stamp.size;
	char *bytes;

	if (asset || !assets_check_room(assets, (uint64_t)source->stamp.size, error))
		return asset;
	bytes = malloc(size);
	if (bytes ? read_file(source->path, bytes, size, error) : fail_memory(error)) {
		source_confirm(source);
		return assets_add(assets, key, bytes, size, error);
	}
	free(bytes);
	return NULL;
}

static struct scanout_image *open_animation(struct assets *assets, struct source *source,
					    struct picture *picture, struct scanout_error *error)
{
	if (source->stamp.size > LARGE_FILE && assets->open_files < MAX_OPEN_FILES) {
		picture->open_files = &assets->open_files;
		assets->open_files++;
		return open_source(source, error);
	}
	picture->copy = copy_file(assets, source, error);
	if (!picture->copy)
		return NULL;
	return scanout_image_open_memory(picture->copy->object, (size_t)source->stamp.size,
					 source->path, error);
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

static uint64_t bytes_of(struct scanout_rect rect)
{
	return (uint64_t)rect_area(rect) * sizeof(uint32_t);
}

/* This takes over the picture. */
static struct asset *keep(struct assets *assets, struct asset_key key, struct picture *picture,
			  uint64_t decoder_bytes, struct scanout_error *error)
{
	struct asset *asset;

	/* If the sprite cannot be made, drawing is only slower. */
	if (!picture->animation && picture->canvas->format == SCANOUT_FORMAT_ARGB8888)
		sprite_freeze(picture->canvas, false, NULL);
	asset = assets_add(assets, key, picture,
			   (size_t)(bytes_of(picture->canvas->bounds) + decoder_bytes), error);
	/* An animation goes when the update ends, so that it starts afresh if it is shown again. */
	if (asset && picture->animation)
		asset_keep_only_in_use(asset);
	return asset;
}

static void schedule(struct picture *picture, int64_t shown_at)
{
	int delay = scanout_image_delay(picture->animation);

	picture->due = delay < 0 ? SCANOUT_NEVER : shown_at + delay;
}

static struct recipe recipe_for(const struct stamp *stamp, const struct scanout_blit_options *blit,
				struct scanout_rect window)
{
	return (struct recipe){
		.stamp = *stamp,
		.crop = blit->crop,
		.window = window,
		.width = blit->width,
		.height = blit->height,
		.mode = (int)blit->mode,
		.alpha_min = blit->alpha_min,
		.alpha_below = blit->alpha_below,
		.flip = (int)blit->flip,
		.rotation = (int)blit->rotation,
		.filter = (int)blit->filter,
		.key = scanout_color_to_argb(blit->key),
	};
}

struct asset *picture_decode(struct assets *assets, struct source *source,
			     const struct picture_facts *facts, struct scanout_image_options part,
			     const struct scanout_blit_options *through,
			     struct scanout_error *error)
{
	const struct scanout_scene_options *options = &assets->scene->options;
	struct scanout_blit_options blit = through ? *through : (struct scanout_blit_options){ 0 };
	struct recipe recipe;
	struct asset_key key = { &decoded_type, &recipe, sizeof(recipe) };
	uint64_t decoder_bytes = facts->animated ? 2 * bytes_of(facts->bounds) + DECODER_BYTES : 0;
	uint64_t needed = bytes_of(part.width ? part.window : facts->bounds) + decoder_bytes;
	struct scanout_error cause;
	struct picture *picture;
	struct asset *asset;

	blit.crop = part.crop;
	blit.width = part.width;
	blit.height = part.height;
	recipe = recipe_for(&source->stamp, &blit, part.window);
	asset = assets_find(assets, key);
	if (facts->animated && !source->attachment)
		needed += (uint64_t)source->stamp.size;
	/* The limit on all pictures is not this file's fault, so that error is never kept for it.
	 */
	if (asset || failed_before(assets, key, error) || !assets_check_room(assets, needed, error))
		return asset;
	picture = create_picture(error);
	if (!picture)
		return NULL;
	part.ignore_profile = options->ignore_profiles;
	part.accept_partial = options->accept_partial && !assets->is_replacing;
	part.refuse_damaged = options->refuse_damaged;
	part.threads = options->threads;
	part.warn = options->warn;
	part.warn_context = options->warn_context;
	picture->animation = facts->animated && !source->attachment
				     ? open_animation(assets, source, picture, &cause)
				     : open_source(source, &cause);
	if (picture->animation)
		picture->canvas = image_read_through(picture->animation, &part, through, &cause);
	source_confirm(source);
	recipe.stamp = source->stamp;
	if (!picture->canvas) {
		destroy_picture(picture);
		report(assets, key, &cause, error);
		return NULL;
	}
	schedule(picture, assets->time);
	if (picture->due == SCANOUT_NEVER) {
		scanout_image_close(picture->animation);
		picture->animation = NULL;
	}
	return keep(assets, key, picture, decoder_bytes, error);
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

static struct picture *draw_window(const struct picture *original, struct scanout_blit_options blit,
				   struct scanout_rect window, bool needs_alpha,
				   struct scanout_error *error)
{
	bool is_solid = picture_is_solid(original, &blit) && !needs_alpha;
	struct picture *picture = create_picture(error);

	if (!picture)
		return NULL;
	picture->canvas = scanout_canvas_create(
		window.width, window.height,
		is_solid ? SCANOUT_FORMAT_XRGB8888 : SCANOUT_FORMAT_ARGB8888, error);
	blit.transparency = 0;
	if (blit.mode == SCANOUT_BLIT_COPY)
		blit.mode = SCANOUT_BLIT_CONSTANT;
	if (picture->canvas &&
	    scanout_blit(picture->canvas, original->canvas, -window.x, -window.y, &blit, error))
		return picture;
	destroy_picture(picture);
	return NULL;
}

struct asset *picture_scale(struct assets *assets, const struct asset *still,
			    struct scanout_blit_options blit, struct scanout_rect window,
			    struct scanout_error *error)
{
	struct recipe recipe = recipe_for(still->key.bytes, &blit, window);
	struct asset_key key = { &scaled_type, &recipe, sizeof(recipe) };
	struct asset *asset = assets_find(assets, key);
	struct picture *picture = asset || !assets_check_room(assets, bytes_of(window), error)
					  ? NULL
					  : draw_window(still->object, blit, window, false, error);

	return picture ? keep(assets, key, picture, 0, error) : asset;
}

/* The first three are those of the picture that is changed. */
struct changed_recipe {
	struct recipe original;
	uint64_t is_scaled, frame;
	struct recipe placing;
	struct effects effects;
};

static bool apply_effects(struct scanout_canvas *canvas, const struct effects *effects,
			  struct scanout_error *error)
{
	if (!scanout_canvas_blur(canvas, effects->blur, error))
		return false;
	if (effects->is_tinted)
		scanout_canvas_tint(canvas, effects->tint);
	scanout_canvas_round_corners(canvas, effects->corners, effects->radius);
	return true;
}

struct asset *picture_change(struct assets *assets, const struct asset *asset,
			     struct scanout_blit_options blit, struct scanout_rect window,
			     const struct effects *effects, struct scanout_error *error)
{
	const struct picture *original = asset->object;
	const struct recipe *made_by = asset->key.bytes;
	struct changed_recipe recipe = { *made_by, asset->key.type == &scaled_type, original->frame,
					 recipe_for(&made_by->stamp, &blit, window), *effects };
	struct asset_key key = { &changed_type, &recipe, sizeof(recipe) };
	struct asset *changed = assets_find(assets, key);
	struct picture *picture;

	if (changed || !assets_check_room(assets, bytes_of(window), error))
		return changed;
	picture = draw_window(original, blit, window, effects->radius > 0 || effects->is_tinted,
			      error);
	if (picture && apply_effects(picture->canvas, effects, error))
		return keep(assets, key, picture, 0, error);
	if (picture)
		destroy_picture(picture);
	return NULL;
}

void picture_advance(struct picture *picture, const struct assets *assets)
{
	const struct scanout_scene_options *options = &assets->scene->options;
	struct scanout_error error;

	for (int skipped = 0; picture->due <= assets->time; skipped++) {
		if (assets->motion == SCANOUT_MOTION_EXACT)
			picture->due +=
				image_skip_plays(picture->animation, assets->time - picture->due);
		/* After a failure the last good frame stays, for good. */
		if (!scanout_image_advance(picture->animation, picture->canvas, &error) &&
		    options->warn)
			options->warn(options->warn_context, error.message);
		picture->frame++;
		schedule(picture,
			 skipped < MAX_SKIPPED_FRAMES || assets->motion == SCANOUT_MOTION_EXACT
				 ? picture->due
				 : assets->time);
	}
}
