/* SPDX-License-Identifier: MIT */
/* CSS's linear-gradient(), radial-gradient() and conic-gradient(), as a paint over a box. */
#ifndef SCENE_GRADIENT_H
#define SCENE_GRADIENT_H

#include <scanout/paint.h>

#include "raster/path/point.h"
#include "scene/args.h"

struct gradient {
	struct scanout_paint paint;
	struct scanout_stop stops[];
};

/* Returns a gradient for the caller to free, or NULL after a failure, recorded in `args`. */
struct gradient *read_gradient(struct args *args, const struct word *word, struct extent box);

bool gradients_equal(const struct gradient *a, const struct gradient *b);

#endif
