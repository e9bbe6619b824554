/* SPDX-License-Identifier: MIT */
/* A brush puts a paint on the rows of a canvas, through coverage. The caller has clipped them. */
#ifndef RASTER_BRUSH_H
#define RASTER_BRUSH_H

#include "raster/canvas.h"
#include "raster/gradient.h"

struct brush {
	struct scanout_canvas *canvas;
	/* The flat colour, used if there is no shader. */
	uint32_t pixel;
	/* Shades `count` <= SHADE_PIXELS ARGB pixels. May write all SHADE_PIXELS of `row`. */
	void (*shade)(const struct brush *brush, uint32_t *row, int x, int y, int count);
	bool opaque, dither; /* properties of the shader's pixels */
	bool repeats;	     /* along a row, the shader's pixels repeat every SHADE_PIXELS */
	struct gradient gradient;
};

bool paint_check(const struct scanout_paint *paint, struct scanout_error *error);

/* The brush keeps the pointers. A paint that paint_check() refuses paints nothing. */
void brush_init(struct brush *brush, struct scanout_canvas *canvas,
		const struct scanout_paint *paint);

static inline bool brush_shows(const struct brush *brush)
{
	return brush->shade || brush->pixel >> 24;
}

/* Both give the same pixel for the same coverage. */
void brush_mask(const struct brush *brush, int x, int y, const uint8_t *coverage, int count);
void brush_run(const struct brush *brush, int x, int y, uint8_t coverage, int count);

/* The rectangle need not be clipped. */
void brush_rect(const struct brush *brush, struct scanout_rect rect);

#endif
