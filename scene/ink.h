/* SPDX-License-Identifier: MIT */
/* An ink is what a shape is painted with: a colour, or a gradient over the shape's box. */
#ifndef SCENE_INK_H
#define SCENE_INK_H

#include "scene/gradient.h"

struct ink {
	struct scanout_color color; /* transparent if there is a gradient */
	struct gradient *gradient;
};

/* A gradient makes the item `shaded`. An ink that is not given is clear. */
struct ink read_ink(struct args *args, struct item *item, const struct word *word,
		    struct extent box);
void ink_finish(struct ink *ink);

static inline bool ink_shows(const struct ink *ink)
{
	return ink->color.a || ink->gradient;
}

bool ink_is_opaque(const struct ink *ink);
bool inks_equal(const struct ink *a, const struct ink *b);

struct scanout_paint ink_paint(const struct ink *ink, const struct painter *painter);
/* The ink at a sixth of its opacity, for the ring behind a spinner and the fill under a plot. */
struct scanout_paint ink_faint(const struct ink *ink);

#endif
