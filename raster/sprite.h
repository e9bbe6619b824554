/* SPDX-License-Identifier: MIT */
/* A sprite is a canvas that no longer changes, which lets a blend skip its clear parts. */
#ifndef RASTER_SPRITE_H
#define RASTER_SPRITE_H

#include "raster/canvas.h"

/* The canvas must be ARGB8888, and becomes read-only. `packs` trades memory for speed. */
bool sprite_freeze(struct scanout_canvas *canvas, bool packs, struct scanout_error *error);

#endif
