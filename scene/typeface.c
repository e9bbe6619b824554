// SPDX-License-Identifier: MIT
/* Finds a statement's font, in a font set that the scene's cache owns. */
#include "scene/typeface.h"

#include "text/font_name.h"
#include "text/stamped.h"

/* The fonts count for little in the cache, so that they are kept while no text shows. */
#define FONTS_BYTES (1 << 20)

static void destroy_fonts(void *fonts)
{
	scanout_fonts_destroy(fonts);
}

/* Each cache has its own fonts, since views may be on different threads. */
static struct asset *use_fonts(struct assets *assets, struct scanout_error *error)
{
	static const struct asset_type type = { destroy_fonts };
	struct asset_key key = { &type, "", 0 };
	struct asset *asset = assets_find(assets, key);
	struct scanout_fonts *fonts = asset ? NULL : scanout_fonts_create(error);

	return fonts ? assets_add(assets, key, fonts, FONTS_BYTES, error) : asset;
}

bool typeface_find(struct typeface *typeface, struct args *args, struct item *item,
		   const char *name)
{
	const struct resource *resource = args->resource;

	*typeface = (struct typeface){ use_fonts(args->assets, args->error), .name = name };
	if (!typeface->fonts)
		return false;
	if (!name || (!font_name_is_file(name) && !scene_attachment(args->assets->scene, name)))
		return true;
	if (!item_locate_file(args, name) || !item_remember_file(item, args))
		return false;
	typeface->name = resource->path;
	typeface->stamp = &item->file->stamp;
	return !resource->attachment ||
	       scanout_fonts_attach(typeface->fonts->object, resource->path,
				    resource->attachment->data, resource->attachment->size,
				    args->error);
}

struct scanout_text *typeface_set(const struct typeface *typeface, const char *string,
				  struct scanout_text_options options, struct scanout_error *error)
{
	options.font = typeface->name;
	return text_create_stamped(typeface->fonts->object, string, &options, typeface->stamp,
				   error);
}
