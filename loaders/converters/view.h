/* SPDX-License-Identifier: MIT */
/* A view is what shows of a stored picture after the crops, turns and mirrors of HEIC and AVIF. */
#ifndef LOADERS_CONVERTERS_VIEW_H
#define LOADERS_CONVERTERS_VIEW_H

#include "loaders/converters/wire.h"

struct step {
	int x, y;
};

struct view {
	struct scanout_rect area; /* In stored coordinates. */
	struct step right, down;  /* The screen's axes, in stored coordinates. */
};

struct view view_of(uint32_t width, uint32_t height);

/* Apply the contents of a clap, irot or imir box. An invalid crop is ignored. */
void view_crop(struct view *view, const uint32_t fractions[8]);
void view_turn(struct view *view, unsigned quarters_left);
void view_mirror(struct view *view, bool left_to_right);

/* Returns the size and orientation to send with the rows of `view.area`. */
struct wire_facts view_facts(struct view view);

#endif
