/* SPDX-License-Identifier: MIT */
/* A view is what shows of a stored picture after the crops, turns and mirrors of HEIC and AVIF. */
#ifndef LOADERS_CONVERTERS_VIEW_H
#define LOADERS_CONVERTERS_VIEW_H

#include "loaders/converters/wire.h"

struct step {
	int x, y;
};

struct view {
	struct scanout_rect area; /* It is a part of the stored picture. */
	struct step right, down;  /* A step on the screen is this one in the stored picture. */
};

struct view view_of(uint32_t width, uint32_t height);

/* These take the contents of the boxes clap, irot and imir. A crop that is nonsense is ignored. */
void view_crop(struct view *view, const uint32_t fractions[8]);
void view_turn(struct view *view, unsigned quarters_left);
void view_mirror(struct view *view, bool left_to_right);

/* The result has the size and the orientation for rows that are those of the area. */
struct wire_facts view_facts(struct view view);

#endif
