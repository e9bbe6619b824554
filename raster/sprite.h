/* SPDX-License-Identifier: MIT */
/* A sprite is a canvas that no longer changes, which lets a blend skip its clear parts. */
#ifndef RASTER_SPRITE_H
#define RASTER_SPRITE_H

#include "raster/canvas.h"

/* The canvas must be ARGB8888, and cannot be drawn on afterwards. To pack is to trade memory for
 * speed. */
bool sprite_freeze(struct scanout_canvas *canvas, bool packs, struct scanout_error *error);

#endif
