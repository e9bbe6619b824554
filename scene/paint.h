/* SPDX-License-Identifier: MIT */
#ifndef SCENE_PAINT_H
#define SCENE_PAINT_H

#include <scanout/scene.h>

/* A band's 256 KiB are half of a small board's second-level cache, and hold the widest row. */
#define BAND_PIXELS 65536

/*
 * This paints one upright part of an updated view, working in `pixels`, which has room for two
 * bands. It only reads the view, so threads can paint parts that do not overlap at the same time.
 */
bool view_paint_rect(const struct scanout_view *view, struct scanout_canvas *canvas,
		     struct scanout_rect upright, const struct scanout_paint_options *how,
		     uint32_t *pixels, struct scanout_error *error);

#endif
