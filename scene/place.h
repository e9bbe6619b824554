/* SPDX-License-Identifier: MIT */
/* A place is what a statement takes as its screen: the real one, a group's box, or a cell. */
#ifndef SCENE_PLACE_H
#define SCENE_PLACE_H

#include "raster/rect.h"

/* Both rectangles are in the screen's pixels. A hidden place is all zero. */
struct place {
	struct scanout_rect box;  /* for the origin and for % */
	struct scanout_rect clip; /* the part of it that is inside every place around it */
	double opacity;
	bool is_shown;
	bool moves, resizes; /* its position or its size varies with time */
};

static inline struct place place_of_screen(struct scanout_rect screen)
{
	return (struct place){ screen, screen, 1, .is_shown = true };
}

static inline bool places_equal(const struct place *a, const struct place *b)
{
	return rect_equal(a->box, b->box) && rect_equal(a->clip, b->clip) &&
	       a->opacity == b->opacity && a->is_shown == b->is_shown && a->moves == b->moves &&
	       a->resizes == b->resizes;
}

#endif
