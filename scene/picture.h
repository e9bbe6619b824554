/* SPDX-License-Identifier: MIT */
/* Pictures as assets: each way that one is decoded or scaled is made once. */
#ifndef SCENE_PICTURE_H
#define SCENE_PICTURE_H

#include <scanout/image.h>

#include "scene/assets.h"

/* The object of every asset that is made here. */
struct picture {
	struct scanout_canvas *canvas;
	struct scanout_image *animation; /* NULL for a still */
	int64_t due;			 /* when the next frame is; or SCANOUT_NEVER */
	uint64_t frame;
};

/* What a file's header says. */
struct picture_facts {
	struct scanout_rect bounds;
	bool animated;
};

bool picture_facts(struct assets *assets, const struct source *source, struct picture_facts *facts,
		   struct scanout_error *error);

/* Of `part`, only the crop, the size and the window count. */
struct asset *picture_decode(struct assets *assets, const struct source *source,
			     struct scanout_image_options part, struct scanout_error *error);

/*
 * The `window` of what `blit` makes of a still. Whatever the mode and the tests let through is in
 * the result's alpha, so it only remains to blend it, with the blit's transparency.
 */
struct asset *picture_scale(struct assets *assets, const struct asset *still,
			    struct scanout_blit_options blit, struct scanout_rect window,
			    struct scanout_error *error);

/* Whether `blit` would hide all that is under the picture, transparency aside. */
bool picture_is_solid(const struct picture *picture, const struct scanout_blit_options *blit);
bool blit_drops_pixels(const struct scanout_blit_options *blit);

/* Brings an animation up to the view's time. */
void picture_advance(struct picture *picture, const struct assets *assets);

#endif
