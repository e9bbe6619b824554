// SPDX-License-Identifier: MIT
/* Decodes, scales and applies effects to pictures, and caches each result or error. */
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

/* An animation plays from memory, to save a descriptor, unless it is large and few are open. */
#define LARGE_FILE     (1 << 20)
#define MAX_OPEN_FILES 32
/* Work on up to this many pixels is done between two paints, since a task would cost more. */
#define LIGHT_AREA (384 * 384L)
/* A decoder has buffers of about this size, besides two frames. */
#define DECODER_BYTES (32 << 10)

/* A picture's cache key. The key of a header is the stamp alone. */
struct recipe {
	struct stamp stamp;
	struct scanout_rect crop, window;
	int width, height;
	int mode, alpha_min, alpha_below, flip, rotation, filter;
	uint32_t key, accepts_partial;
};

_Static_assert(sizeof(struct recipe) == sizeof(struct stamp) + 18 * sizeof(int),
	       "a key has no padding");

static const struct asset_type decoded_type = { picture_destroy },
			       scaled_type = { picture_destroy },
			       changed_type = { picture_destroy }, header_type = { free },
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

/* Caches the error under the file's stamp, unless the machine is to blame and a retry may work. */
static void report(struct assets *assets, struct asset_key key, const struct scanout_error *cause,
		   struct scanout_error *error)
{
	key.type = &fault_type;
	if (scanout_error_blame(cause) != SCANOUT_BLAME_MACHINE)
		keep_copy_of(assets, key, cause, sizeof(*cause));
	error_copy(error, cause);
}

static bool failed_before(struct assets *assets, struct asset_key key, struct scanout_error *error)
{
	key.type = &fault_type;
	return find_copy_of(assets, key, error, sizeof(*error));
}

static struct scanout_image *open_resource(const struct resource *resource,
					   struct scanout_error *error)
{
	const struct attachment *attached = resource->attachment;

	if (attached)
		return scanout_image_open_memory(attached->data, attached->size, resource->path,
						 error);
	return scanout_image_open(resource->path, error);
}

bool picture_header(struct assets *assets, struct resource *resource, struct picture_header *header,
		    struct scanout_error *error)
{
	struct asset_key key = { &header_type, &resource->stamp, sizeof(resource->stamp) };
	struct scanout_image *image;
	struct scanout_error cause;

	if (find_copy_of(assets, key, header, sizeof(*header)))
		return true;
	if (failed_before(assets, key, error) || !resource_may_wait(resource))
		return false;
	image = open_resource(resource, &cause);
	resource_confirm(resource);
	if (!image) {
		report(assets, key, &cause, error);
		return false;
	}
	*header = (struct picture_header){
		{ 0, 0, scanout_image_width(image), scanout_image_height(image) },
		scanout_image_is_animated(image),
		image_is_scalable(image),
	};
	scanout_image_close(image);
	keep_copy_of(assets, key, header, sizeof(*header));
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

static struct asset *copy_file(struct assets *assets, struct resource *resource,
			       struct scanout_error *error)
{
	struct asset_key key = { &copy_type, &resource->stamp, sizeof(resource->stamp) };
	struct asset *asset = assets_find(assets, key);
	size_t size = (size_t)resource->stamp.size;
	char *bytes;

	if (asset || !assets_check_room(assets, (uint64_t)resource->stamp.size, error))
		return asset;
	bytes = malloc(size);
	if (bytes ? read_file(resource->path, bytes, size, error) : fail_memory(error)) {
		resource_confirm(resource);
		return assets_add(assets, key, bytes, size, error);
	}
	free(bytes);
	return NULL;
}

static struct scanout_image *open_animation(struct assets *assets, struct resource *resource,
					    struct picture *picture, struct scanout_error *error)
{
	if (resource->stamp.size > LARGE_FILE && assets->open_files < MAX_OPEN_FILES) {
		picture->open_files = &assets->open_files;
		assets->open_files++;
		return open_resource(resource, error);
	}
	picture->copy = copy_file(assets, resource, error);
	if (!picture->copy)
		return NULL;
	return scanout_image_open_memory(picture->copy->object, (size_t)resource->stamp.size,
					 resource->path, error);
}

static struct picture *create_picture(struct scanout_error *error)
{
	struct picture *picture = allocate(sizeof(*picture), error);

	if (picture)
		picture->head.played_at = SCANOUT_NEVER;
	return picture;
}

static uint64_t bytes_of(struct scanout_rect rect)
{
	return (uint64_t)rect_area(rect) * sizeof(uint32_t);
}

/* Adds the picture to the cache, which takes ownership. */
static struct asset *keep(struct assets *assets, struct asset_key key, struct picture *picture,
			  uint64_t decoder_bytes, struct scanout_error *error)
{
	bool is_animated = picture->animation;
	struct asset *asset;

	picture->has_alpha = picture->canvas->format == SCANOUT_FORMAT_ARGB8888;
	/* If the sprite cannot be made, drawing is only slower. */
	if (!picture->animation && picture->has_alpha)
		sprite_freeze(picture->canvas, false, NULL);
	asset = assets_add(assets, key, picture,
			   (size_t)(bytes_of(picture->canvas->bounds) + decoder_bytes), error);
	/* Evict an unused animation at once, so that it restarts if it is shown again. */
	if (asset && is_animated)
		asset_keep_only_in_use(asset);
	return asset;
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

static void keep_flaw(void *resource, const char *message)
{
	struct scanout_error flaw;

	error_set(&flaw, SCANOUT_OK, "%s", message);
	errors_add(&((struct resource *)resource)->flaws, &flaw);
}

/* A request that accepts a truncated picture is also served by a complete one. */
static struct asset *find_decoded(struct assets *assets, struct recipe recipe)
{
	struct asset_key key = { &decoded_type, &recipe, sizeof(recipe) };
	struct asset *asset = assets_find(assets, key);

	recipe.accepts_partial = false;
	return asset ? asset : assets_find(assets, key);
}

struct asset *picture_decode(struct assets *assets, struct resource *resource,
			     const struct picture_header *header, struct scanout_image_options part,
			     const struct scanout_blit_options *through,
			     struct scanout_error *error)
{
	const struct scanout_scene_options *options = &assets->scene->options;
	struct scanout_blit_options blit = through ? *through : (struct scanout_blit_options){ 0 };
	struct recipe recipe;
	struct asset_key key = { &decoded_type, &recipe, sizeof(recipe) };
	uint64_t decoder_bytes =
		header->animated ? 2 * bytes_of(header->bounds) + DECODER_BYTES : 0;
	uint64_t needed = bytes_of(part.width ? part.window : header->bounds) + decoder_bytes;
	struct scanout_error cause;
	struct picture *picture;
	struct asset *asset;

	blit.crop = part.crop;
	blit.width = part.width;
	blit.height = part.height;
	recipe = recipe_for(&resource->stamp, &blit, part.window);
	recipe.accepts_partial =
		options->accept_partial && !resource->is_replacement && !resource->refuses_partial;
	asset = find_decoded(assets, recipe);
	if (header->animated && !resource->attachment)
		needed += (uint64_t)resource->stamp.size;
	/* Exceeding the cache's limit is not this file's fault, so that error is not cached. */
	if (asset || failed_before(assets, key, error) || !resource_may_wait(resource) ||
	    !assets_check_room(assets, needed, error))
		return asset;
	picture = create_picture(error);
	if (!picture)
		return NULL;
	part.ignore_profile = options->ignore_profiles;
	part.accept_partial = recipe.accepts_partial;
	part.refuse_damaged = options->refuse_damaged;
	part.threads = options->threads;
	part.warn = keep_flaw;
	part.warn_context = resource;
	picture->animation = header->animated && !resource->attachment
				     ? open_animation(assets, resource, picture, &cause)
				     : open_resource(resource, &cause);
	if (picture->animation)
		picture->canvas = image_read_through(picture->animation, &part, through, &cause);
	resource_confirm(resource);
	recipe.stamp = resource->stamp;
	if (!picture->canvas) {
		picture_destroy(picture);
		report(assets, key, &cause, error);
		return NULL;
	}
	/* A picture that decoded cleanly also serves requests that refuse partial ones. */
	recipe.accepts_partial &= resource->flaws.count > 0;
	if (scanout_image_delay(picture->animation) < 0) {
		scanout_image_close(picture->animation);
		picture->animation = NULL;
	} else {
		picture->attachment = attachment_use(resource->attachment);
		picture->is_heavy = picture->open_files ||
				    image_needs_converter(picture->animation) ||
				    MAX(rect_area(header->bounds),
					rect_area(picture->canvas->bounds)) > LIGHT_AREA;
	}
	return keep(assets, key, picture, decoder_bytes, error);
}

bool blit_drops_pixels(const struct scanout_blit_options *blit)
{
	return blit->key.a || blit->alpha_min || blit->alpha_below;
}

bool picture_is_solid(const struct picture *picture, const struct scanout_blit_options *blit)
{
	return !blit_drops_pixels(blit) &&
	       (!picture->has_alpha || blit->mode != SCANOUT_BLIT_BLEND);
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
	picture_destroy(picture);
	return NULL;
}

static bool may_draw(struct assets *assets, struct scanout_rect window, struct resource *resource,
		     struct scanout_error *error)
{
	return (!resource || rect_area(window) <= LIGHT_AREA || resource_may_wait(resource)) &&
	       assets_check_room(assets, bytes_of(window), error);
}

struct asset *picture_scale(struct assets *assets, const struct asset *still,
			    struct scanout_blit_options blit, struct scanout_rect window,
			    struct resource *resource, struct scanout_error *error)
{
	struct recipe recipe = recipe_for(still->key.bytes, &blit, window);
	struct asset_key key = { &scaled_type, &recipe, sizeof(recipe) };
	struct asset *asset = assets_find(assets, key);
	struct picture *picture = asset || !may_draw(assets, window, resource, error)
					  ? NULL
					  : draw_window(still->object, blit, window, false, error);

	return picture ? keep(assets, key, picture, 0, error) : asset;
}

/* The first three fields identify the source picture. */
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
			     const struct effects *effects, struct resource *resource,
			     struct scanout_error *error)
{
	const struct picture *original = asset->object;
	const struct recipe *made_by = asset->key.bytes;
	struct changed_recipe recipe = { *made_by, asset->key.type == &scaled_type,
					 original->head.frame,
					 recipe_for(&made_by->stamp, &blit, window), *effects };
	struct asset_key key = { &changed_type, &recipe, sizeof(recipe) };
	struct asset *changed = assets_find(assets, key);
	struct picture *picture;

	if (changed || !may_draw(assets, window, resource, error))
		return changed;
	picture = draw_window(original, blit, window, effects->radius > 0 || effects->is_tinted,
			      error);
	if (picture && apply_effects(picture->canvas, effects, error))
		return keep(assets, key, picture, 0, error);
	if (picture)
		picture_destroy(picture);
	return NULL;
}
