/* SPDX-License-Identifier: MIT */
/* Image functions for the rest of the library, beyond <scanout/image.h>. */
#ifndef LOADERS_IMAGE_H
#define LOADERS_IMAGE_H

#include <scanout/image.h>

/*
 * Like scanout_image_read(), but with the blit's filter, mode, key, alpha_min and alpha_below
 * applied to the source pixels as the rows stream, so that the whole picture is never in memory.
 * scanout_image_advance() treats later frames alike. The blit must be valid, or NULL.
 *
 * The geometry comes from `options` alone, and the blit's crop, size and transparency are ignored.
 * The result is upright but NOT flipped or turned. The caller does that afterwards, by an unscaled
 * SCANOUT_BLIT_BLEND with no test. It must still pass its flip and rotation here, because the
 * nearest filter counts columns and rows from the corner that ends up at the top left.
 *
 * The caller then has the pixels of a blit from the whole picture, with SCANOUT_BLIT_COPY taken as
 * SCANOUT_BLIT_CONSTANT. They are exact, except that the smooth filter may round differently, by 1,
 * where the file or the caller flips or turns. A smooth blend with no test is simply
 * scanout_image_read(), in which the decoder may shrink the picture first.
 *
 * The canvas is ARGB8888 if there is a test or if the file's alpha is blended, and else XRGB8888.
 */
struct scanout_canvas *image_read_through(struct scanout_image *image,
					  const struct scanout_image_options *options,
					  const struct scanout_blit_options *blit,
					  struct scanout_error *error);

/* A scalable picture has more detail than its size says, so read it at the size shown. */
bool image_is_scalable(const struct scanout_image *image);
int image_frame_count(const struct scanout_image *image);
bool image_needs_converter(const struct scanout_image *image);
bool image_is_of_type(const struct scanout_image *image, enum scanout_image_type type);

/* See animation_skip_plays(). */
int64_t image_skip_plays(struct scanout_image *image, int64_t milliseconds);

#endif
