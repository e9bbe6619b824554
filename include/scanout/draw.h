/* SPDX-License-Identifier: MIT */
/*
 * Rectangles and lines. A translucent colour is blended, as by SCANOUT_BLIT_BLEND. Any
 * coordinates are safe; a line with an end that is NaN or infinite is not drawn.
 */
#ifndef SCANOUT_DRAW_H
#define SCANOUT_DRAW_H

#include <scanout/canvas.h>

struct scanout_point {
	double x, y;
};

struct scanout_line_options {
	bool last; /* light the end point too */
	uint64_t reserved[6];
};

SCANOUT_API void scanout_fill_rect(struct scanout_canvas *canvas, struct scanout_rect rect,
				   struct scanout_color color);

/*
 * Blends a colour through a mask, such as a glyph: one byte for each pixel of `rect`, from 0 for
 * untouched to 255 for covered. `stride` is the bytes from one of its rows to the next.
 */
SCANOUT_API void scanout_fill_mask(struct scanout_canvas *canvas, struct scanout_rect rect,
				   const uint8_t *coverage, ptrdiff_t stride,
				   struct scanout_color color);

/* Opaque random colours. Each depends only on the seed and on its place within `rect`. */
SCANOUT_API void scanout_fill_noise(struct scanout_canvas *canvas, struct scanout_rect rect,
				    uint32_t seed);

/*
 * A DDA line, in exact arithmetic. The ends are rounded to 1/256 pixel. With k = max(|dx|, |dy|),
 * step i lights (floor(x1 + i * dx / k), floor(y1 + i * dy / k)) for every whole i, 0 <= i < k.
 * So the end point is left out, and k = 0 draws nothing. Go from pixel centre to pixel centre
 * (x + 0.5) for the nearest fit. Time depends only on the visible length.
 *
 * The rule holds exactly for coordinates within +-2^40. A longer line is first cut to that range,
 * in floating point and whatever the clip rectangle.
 */
SCANOUT_API void scanout_draw_line(struct scanout_canvas *canvas, double x1, double y1, double x2,
				   double y2, struct scanout_color color,
				   const struct scanout_line_options *options);

/* Lines from each point to the next. Each joint is blended once; `last` is for the final point. */
SCANOUT_API void scanout_draw_polyline(struct scanout_canvas *canvas,
				       const struct scanout_point *points, size_t count,
				       struct scanout_color color,
				       const struct scanout_line_options *options);

#endif
