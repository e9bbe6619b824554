// SPDX-License-Identifier: MIT
/* These effects work through a picture's alpha: a tint keeps it, and round corners cut it. */
#include <scanout/effects.h>

#include "raster/coverage.h"
#include "raster/pixel.h"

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

/* This is how far the pixel's centre lies beyond the straight part of a side, or 0. */
static double beyond(int at, int start, int length, double radius)
{
	return fmax(fabs(at + 0.5 - start - length / 2.0) - (length / 2.0 - radius), 0);
}

void scanout_canvas_round_corners(struct scanout_canvas *canvas, struct scanout_rect rect,
				  double radius)
{
	struct scanout_rect area = rect_intersect(rect, canvas->clip);

	if (canvas->format != SCANOUT_FORMAT_ARGB8888 || !(radius > 0))
		return;
	radius = fmin(radius, MIN(rect.width, rect.height) / 2.0);
	for (int y = area.y; y < rect_bottom(area); y++) {
		double down = beyond(y, rect.y, rect.height, radius);

		for (int x = area.x; down > 0 && x < rect_right(area); x++) {
			double across = beyond(x, rect.x, rect.width, radius),
			       away = hypot(across, down);
			uint32_t *pixel = canvas_at(canvas, x, y);

			if (across > 0)
				*pixel = alpha_covered(*pixel >> 24,
						       coverage_byte(edge_coverage(radius - away,
										   across / away,
										   down / away)))
						 << 24 |
					 (*pixel & RGB_MASK);
		}
	}
}
