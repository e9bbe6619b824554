/* SPDX-License-Identifier: MIT */
/*
 * Rectangles, lines and shapes. A translucent colour is blended, as by SCANOUT_BLIT_BLEND, and once
 * for each pixel of a shape. Any coordinates are safe; a shape or a segment with one that is NaN or
 * infinite is not drawn. Nothing here can fail: a shape with many edges borrows memory to go
 * faster, and is drawn without it if there is none.
 *
 * A smooth edge blends each pixel by the share of its area that is covered. Where a shape overlaps
 * itself inside one pixel, the shares are added, up to a whole. Circles and polygons are true to
 * their coordinates within +-2^40, and are squeezed into that range beyond it.
 */
#ifndef SCANOUT_DRAW_H
#define SCANOUT_DRAW_H

#include <scanout/canvas.h>

struct scanout_point {
	double x, y;
};

struct scanout_line_options {
	bool last;    /* light the end point of a DDA line too */
	bool smooth;  /* anti-aliased */
	double width; /* 0 means 1 */
	uint64_t reserved[5];
};

struct scanout_shape_options {
	double stroke; /* draw only this much, inside the outline; 0 fills the shape */
	/* Light only the pixels whose centres are inside. A stroke is then at least 1 wide. */
	bool hard_edges;
	uint64_t reserved[5];
};

/* Fills `rect` with a colour, which is blended if it is translucent. */
SCANOUT_API void scanout_fill_rect(struct scanout_canvas *canvas, struct scanout_rect rect,
				   struct scanout_color color);

/*
 * Blends a colour through a mask, such as a glyph: one byte for each pixel of `rect`, from 0 for
 * untouched to 255 for covered. `stride` is the bytes from one of its rows to the next.
 */
SCANOUT_API void scanout_fill_mask(struct scanout_canvas *canvas, struct scanout_rect rect,
				   const uint8_t *coverage, ptrdiff_t stride,
				   struct scanout_color color);

/*
 * Fills `rect` with a gradient from one colour in the top row to another in the bottom row. It is
 * dithered by position on the canvas, to the canvas's own depth, so it has no bands. A colour that
 * the format holds is exact.
 */
SCANOUT_API void scanout_fill_gradient(struct scanout_canvas *canvas, struct scanout_rect rect,
				       struct scanout_color top, struct scanout_color bottom);

/*
 * Fills `rect` with opaque random colours. Each depends only on the seed and on its place within
 * `rect`.
 */
SCANOUT_API void scanout_fill_noise(struct scanout_canvas *canvas, struct scanout_rect rect,
				    uint32_t seed);

/*
 * Draws a DDA line, in exact arithmetic. The ends are rounded to 1/256 pixel. With k = max(|dx|,
 * |dy|), step i lights (floor(x1 + i * dx / k), floor(y1 + i * dy / k)) for every whole i, 0 <= i <
 * k. So the end point is left out, and k = 0 draws nothing. Go from pixel centre to pixel centre (x
 * + 0.5) for the nearest fit. Time depends only on the visible length.
 *
 * The rule holds exactly for coordinates within +-2^40. A longer line is first cut to that range,
 * in floating point and whatever the clip rectangle.
 *
 * A line that is smooth or wider than 1 is instead a strip, centred on the line and cut square at
 * its ends. Unless it is smooth, it lights the pixels whose centres it holds.
 */
SCANOUT_API void scanout_draw_line(struct scanout_canvas *canvas, double x1, double y1, double x2,
				   double y2, struct scanout_color color,
				   const struct scanout_line_options *options);

/*
 * Draws lines from each point to the next. Each joint is blended once; `last` is for the final
 * point. Smooth or wide lines have round joints, also where the last point is the first, and are
 * blended once even where they cross.
 */
SCANOUT_API void scanout_draw_polyline(struct scanout_canvas *canvas,
				       const struct scanout_point *points, size_t count,
				       struct scanout_color color,
				       const struct scanout_line_options *options);

/*
 * Fills a polygon by the non-zero winding rule, joining the last point to the first. The `stroke`
 * option does not apply. Of two hard-edged polygons that share a side, just one lights each pixel
 * along it.
 */
SCANOUT_API void scanout_draw_polygon(struct scanout_canvas *canvas,
				      const struct scanout_point *points, size_t count,
				      struct scanout_color color,
				      const struct scanout_shape_options *options);

/* Draws a rectangle with smooth corners of this radius, at most half the shorter side. */
SCANOUT_API void scanout_draw_rect(struct scanout_canvas *canvas, struct scanout_rect rect,
				   double radius, struct scanout_color color,
				   const struct scanout_shape_options *options);

/*
 * Draws a progress bar: a share, from 0 to 1, of `rect` with corners of this radius. It fills from
 * the left, or from the right if `share` is negative.
 */
SCANOUT_API void scanout_draw_progress(struct scanout_canvas *canvas, struct scanout_rect rect,
				       double radius, double share, struct scanout_color color);

/* Draws a smooth disc centred on (x, y), or a ring if the options give a stroke. */
SCANOUT_API void scanout_draw_circle(struct scanout_canvas *canvas, double x, double y,
				     double radius, struct scanout_color color,
				     const struct scanout_shape_options *options);

/*
 * Draws the part of the circle about (x, y) that lies clockwise between two angles, in degrees from
 * 12 o'clock. Equal angles give nothing, and those 360 or more apart give it all. A disc is cut
 * like a pie. With a stroke it is a ring, which gets round caps, centred on the angles.
 */
SCANOUT_API void scanout_draw_arc(struct scanout_canvas *canvas, double x, double y, double radius,
				  double from, double to, struct scanout_color color,
				  const struct scanout_shape_options *options);

#endif
