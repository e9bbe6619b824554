/* SPDX-License-Identifier: MIT */
/*
 * Pictures are assets, so each way that one is decoded or scaled is made once. The object of each
 * is a struct picture. What is not in the cache fails if its resource must not wait.
 */
#ifndef SCENE_PICTURE_H
#define SCENE_PICTURE_H

#include <scanout/image.h>

#include "scene/playback.h"
#include "scene/resource.h"

/* Read from a file's header, without decoding it. */
struct picture_header {
	struct scanout_rect bounds;
	bool animated, scalable;
};

bool picture_header(struct assets *assets, struct resource *resource, struct picture_header *header,
		    struct scanout_error *error);

/*
 * Of `part`, only the crop, the size and the window count. The decoder applies the filter, mode and
 * tests of `through`, which may be NULL, and leaves its flip and rotation to the caller.
 */
struct asset *picture_decode(struct assets *assets, struct resource *resource,
			     const struct picture_header *header, struct scanout_image_options part,
			     const struct scanout_blit_options *through,
			     struct scanout_error *error);

/*
 * Returns the `window` of a whole still as `blit` would draw it. The mode and the alpha tests are
 * baked into the result's alpha, so the caller only blends it, with the blit's transparency. With a
 * NULL resource the work is done at once, however large.
 */
struct asset *picture_scale(struct assets *assets, const struct asset *still,
			    struct scanout_blit_options blit, struct scanout_rect window,
			    struct resource *resource, struct scanout_error *error);

/* Has no padding, so that it can be part of a key. */
struct effects {
	double blur, radius;
	/* The radius rounds this box, which counts from the window's corner. */
	struct scanout_rect corners;
	struct scanout_color tint;
	uint32_t is_tinted;
};

/* Like picture_scale(), for the current frame of any picture, with the effects applied. */
struct asset *picture_change(struct assets *assets, const struct asset *asset,
			     struct scanout_blit_options blit, struct scanout_rect window,
			     const struct effects *effects, struct resource *resource,
			     struct scanout_error *error);

/* Whether `blit` would cover all that is under the picture, its transparency aside. */
bool picture_is_solid(const struct picture *picture, const struct scanout_blit_options *blit);
bool blit_drops_pixels(const struct scanout_blit_options *blit);

#endif
