/* SPDX-License-Identifier: MIT */
/* Rotation by any angle, blur, tint and round corners. In-place effects keep to the clip. */
#ifndef SCANOUT_EFFECTS_H
#define SCANOUT_EFFECTS_H

#include <scanout/canvas.h>

/*
 * Blends `image` with its centre at (x, y), turned clockwise by any angle. Each pixel is
 * interpolated between the four nearest, weighted by alpha, to within 2 per channel; beyond the
 * image they are clear, so its edges are smooth. The two canvases must not share memory.
 */
SCANOUT_API void scanout_blit_turned(struct scanout_canvas *canvas,
				     const struct scanout_canvas *image, double x, double y,
				     double degrees, double opacity);

/*
 * Blurs the clip rectangle in place. `radius` is the Gaussian's standard deviation in pixels, as in
 * CSS. What lies along the clip's edges, averaged over a third of the radius, is taken to go on
 * beyond them. It fails, having changed nothing, only for want of memory.
 */
SCANOUT_API bool scanout_canvas_blur(struct scanout_canvas *canvas, double radius,
				     struct scanout_error *error);

/* Gives every pixel in the clip this colour, and multiplies its alpha by the colour's. */
SCANOUT_API void scanout_canvas_tint(struct scanout_canvas *canvas, struct scanout_color color);

/*
 * Makes the corners of `rect` clear, outside smooth arcs of this radius. The canvas must be
 * ARGB8888.
 */
SCANOUT_API void scanout_canvas_round_corners(struct scanout_canvas *canvas,
					      struct scanout_rect rect, double radius);

#endif
