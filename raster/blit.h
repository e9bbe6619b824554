/* SPDX-License-Identifier: MIT */
/* The options of a `struct blit` have been checked and worked out. */
#ifndef RASTER_BLIT_H
#define RASTER_BLIT_H

#include "raster/compose.h"

struct blit {
	struct composer composer;
	struct pixel_grid grid;
	int width, height;	    /* The whole picture has this size on the canvas. */
	struct scanout_rect area;   /* This much of it shows, on the canvas. */
	struct scanout_rect window; /* This is the same part, from the picture's corner. */
};

/* The result is the part of the image that the options ask for. It may be empty. */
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

/* Pixels that pass this test become opaque, unless `keeps_alpha` is set. */
struct pixel_test blit_test(const struct scanout_blit_options *options, bool has_alpha,
			    bool keeps_alpha);

/* Both fail, having drawn nothing, for want of memory. */
bool blit_nearest(const struct blit *blit);
bool blit_smooth(const struct blit *blit);

#endif
