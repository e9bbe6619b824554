// SPDX-License-Identifier: MIT
/* Effects on a picture's alpha: a tint keeps it, and round corners cut it. */
#include <scanout/effects.h>

#include "raster/kernels/kernels.h"
#include "raster/shapes.h"

#define MASK_SIDE 32

void scanout_canvas_tint(struct scanout_canvas *canvas, struct scanout_color color)
{
	uint32_t rgb = scanout_color_to_argb(color) & RGB_MASK;

	if (canvas->format != SCANOUT_FORMAT_ARGB8888) {
		scanout_fill_rect(canvas, canvas->clip, scanout_rgb(color.r, color.g, color.b));
		return;
	}
	for (int y = canvas->clip.y; y < rect_bottom(canvas->clip); y++) {
		uint32_t *row = canvas_at(canvas, canvas->clip.x, y);

		for (int x = 0; x < canvas->clip.width; x++)
			row[x] = alpha_covered(row[x] >> 24, color.a) << 24 | rgb;
	}
}

/* The rounded box is drawn in white on a small black mask, a piece of the corner at a time. */
static void cut_corner(struct scanout_canvas *canvas, const struct rounded_box *shape,
		       struct scanout_rect corner)
{
	struct scanout_rect area = rect_intersect(corner, canvas->clip);

	for (int y = area.y; y < rect_bottom(area); y += MASK_SIDE) {
		for (int x = area.x; x < rect_right(area); x += MASK_SIDE) {
			struct scanout_rect part = rect_intersect(
				(struct scanout_rect){ x, y, MASK_SIDE, MASK_SIDE }, area);
			uint32_t shares[MASK_SIDE][MASK_SIDE] = { 0 };
			struct scanout_canvas mask = canvas_over(shares, part, sizeof(shares[0]),
								 SCANOUT_FORMAT_XRGB8888);

			rounded_box_draw(
				&mask, shape,
				&(struct scanout_paint){ .color = { 255, 255, 255, 255 } });
			for (int i = 0; i < part.height; i++) {
				uint32_t *row = canvas_at(canvas, x, y + i);

				for (int j = 0; j < part.width; j++)
					row[j] = alpha_covered(row[j] >> 24, shares[i][j] & 0xff)
							 << 24 |
						 (row[j] & RGB_MASK);
			}
		}
	}
}

void scanout_canvas_round_corners(struct scanout_canvas *canvas, struct scanout_rect rect,
				  double radius)
{
	struct rounded_box shape = rounded_box_of(rect, radius);
	int side = (int)ceil(shape.radius);

	if (canvas->format != SCANOUT_FORMAT_ARGB8888 || rect_is_empty(rect))
		return;
	/* Where two corners share a row or a column, it goes to the first. */
	for (int i = 0; i < 4; i++) {
		int width = i & 1 ? MIN(side, rect.width - side) : side;
		int height = i & 2 ? MIN(side, rect.height - side) : side;
		int64_t x = i & 1 ? rect_right(rect) - width : rect.x;
		int64_t y = i & 2 ? rect_bottom(rect) - height : rect.y;

		cut_corner(canvas, &shape,
			   (struct scanout_rect){ (int)MIN(x, INT_MAX), (int)MIN(y, INT_MAX), width,
						  height });
	}
}
