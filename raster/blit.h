/* SPDX-License-Identifier: MIT */
/* A blit whose options have been checked and resolved, and the loops that scale one. */
#ifndef RASTER_BLIT_H
#define RASTER_BLIT_H

#include "raster/compose.h"

struct blit {
	struct composer composer;
	struct pixel_grid grid;
	int width, height;	    /* of the whole picture on the canvas */
	struct scanout_rect area;   /* the visible part, in the canvas's coordinates */
	struct scanout_rect window; /* the same part, from the picture's corner */
};

/* Returns the part of the image that the options ask for. It may be empty. */
static inline struct scanout_rect blit_crop(const struct scanout_canvas *image,
					    const struct scanout_blit_options *options)
{
	return rect_equal(options->crop, (struct scanout_rect){ 0 })
		       ? image->bounds
		       : rect_intersect(image->bounds, options->crop);
}

static inline bool blit_has_test(const struct scanout_blit_options *options)
{
	return options->key.a || options->alpha_min > 0 || options->alpha_below;
}

/* Builds the options' pixel test. Pixels that pass become opaque, unless `keeps_alpha`. */
struct pixel_test blit_test(const struct scanout_blit_options *options, bool has_alpha,
			    bool keeps_alpha);

/* Both return false, having drawn nothing, if out of memory. */
bool blit_nearest(const struct blit *blit);
bool blit_smooth(const struct blit *blit);

#endif
