/* SPDX-License-Identifier: MIT */
/* Pictures as assets: each way that one is decoded or scaled is made once. */
#ifndef SCENE_PICTURE_H
#define SCENE_PICTURE_H

#include <scanout/image.h>

#include "scene/assets.h"
#include "scene/source.h"

/* The object of every asset that is made here. */
struct picture {
	struct scanout_canvas *canvas;
	struct scanout_image *animation; /* A still has none. */
	int64_t due;			 /* The next frame comes then, or at SCANOUT_NEVER. */
	uint64_t frame;
	/* An animation reads from a copy of its file, or else counts among the open files. */
	struct asset *copy;
	size_t *open_files;
};

/* What a file's header says. */
struct picture_facts {
	struct scanout_rect bounds;
	bool animated;
};

bool picture_facts(struct assets *assets, struct source *source, struct picture_facts *facts,
		   struct scanout_error *error);

/* Of `part`, only the crop, the size and the window count. */
struct asset *picture_decode(struct assets *assets, struct source *source,
			     const struct picture_facts *facts, struct scanout_image_options part,
			     struct scanout_error *error);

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
