// SPDX-License-Identifier: MIT
/* Only smooth lines: cairo leaves the other operations to pixman. */
#include <cairo.h>

#include "tests/bench/bench.h"

static void *prepare(struct work *work)
{
	struct scanout_color color = work->spec->color;
	cairo_surface_t *screen;
	cairo_t *cairo;

	if (!work->spec->line.smooth)
		return NULL;
	screen = cairo_image_surface_create_for_data(
		scanout_canvas_pixels(work->screen), CAIRO_FORMAT_RGB24, SCREEN_WIDTH,
		SCREEN_HEIGHT, (int)scanout_canvas_stride(work->screen));
	cairo = cairo_create(screen);
	cairo_surface_destroy(screen);
	cairo_set_source_rgba(cairo, color.r / 255.0, color.g / 255.0, color.b / 255.0,
			      color.a / 255.0);
	cairo_set_line_width(cairo, 1);
	cairo_set_antialias(cairo, CAIRO_ANTIALIAS_FAST);
	return cairo;
}

static void draw(const struct work *work, void *cairo)
{
	for (const struct place *at = work->places; at < work->places + work->count; at++) {
		cairo_move_to(cairo, at->x + 0.5, at->y + 0.5);
		cairo_line_to(cairo, at->to_x + 0.5, at->to_y + 0.5);
		cairo_stroke(cairo);
	}
}

static void release(void *cairo)
{
	cairo_destroy(cairo);
}

const struct contender cairo_contender = { "cairo", prepare, draw, release };
