// SPDX-License-Identifier: MIT
/* Creates sprites, by blitting a picture to a new canvas and freezing that. */
#include "raster/sprite.h"

#include "base/error.h"
#include "raster/blit.h"
#include "raster/outline.h"

bool sprite_freeze(struct scanout_canvas *canvas, bool packs, struct scanout_error *error)
{
	canvas->outline = outline_create(canvas, packs);
	canvas->clip = (struct scanout_rect){ 0 };
	return canvas->outline || fail_memory(error);
}

struct scanout_canvas *scanout_sprite_create(const struct scanout_canvas *image,
					     const struct scanout_blit_options *options,
					     struct scanout_error *error)
{
	struct scanout_blit_options how = options ? *options : (struct scanout_blit_options){ 0 };
	struct scanout_rect crop = blit_crop(image, &how);
	struct scanout_canvas *sprite;

	/* Onto a canvas with alpha, a copy would keep the alpha that it is meant to ignore. */
	if (how.mode == SCANOUT_BLIT_COPY) {
		how.mode = SCANOUT_BLIT_CONSTANT;
		how.transparency = 0;
	}
	if (rotation_swaps_sides(how.rotation))
		crop = (struct scanout_rect){ 0, 0, crop.height, crop.width };
	sprite = scanout_canvas_create(how.width ? how.width : crop.width,
				       how.height ? how.height : crop.height,
				       SCANOUT_FORMAT_ARGB8888, error);
	if (sprite && scanout_blit(sprite, image, 0, 0, &how, error) &&
	    sprite_freeze(sprite, sprite->bounds.width > NARROW, error))
		return sprite;
	scanout_canvas_destroy(sprite);
	return NULL;
}
