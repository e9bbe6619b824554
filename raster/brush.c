// SPDX-License-Identifier: MIT
/* Checks paints, and draws rows with a flat colour or a shader. */
#include "raster/brush.h"

#include <string.h>

#include "base/error.h"
#include "raster/compose.h"
#include "raster/path/point.h"

bool paint_check(const struct scanout_paint *paint, struct scanout_error *error)
{
	bool finite = point_is_finite(paint->origin) && point_is_finite(paint->reach) &&
		      isfinite(paint->degrees);

	if (paint->gradient == SCANOUT_GRADIENT_NONE)
		return true;
	if (paint->gradient > SCANOUT_GRADIENT_CONIC)
		return fail(error, SCANOUT_ERROR_INVALID,
			    "there is no kind of gradient numbered %u", paint->gradient);
	if (!paint->stop_count || paint->stop_count > SCANOUT_MAX_STOPS)
		return fail(error, paint->stop_count ? SCANOUT_ERROR_LIMIT : SCANOUT_ERROR_INVALID,
			    "a gradient needs from 1 to %d stops, and this has %zu",
			    SCANOUT_MAX_STOPS, paint->stop_count);
	for (size_t i = 0; i < paint->stop_count; i++)
		finite &= isfinite(paint->stops[i].offset) != 0;
	return finite || fail(error, SCANOUT_ERROR_INVALID,
			      "the gradient has a number that is infinite or NaN");
}

static void shade_gradient(const struct brush *brush, uint32_t *row, int x, int y, int count)
{
	gradient_shade(&brush->gradient, row, x, y, count);
}

void brush_init(struct brush *brush, struct scanout_canvas *canvas,
		const struct scanout_paint *paint)
{
	double opacity = paint->transparency > 0 ? 1 - MIN(paint->transparency, 1) : 1;
	struct scanout_color color = paint->color;

	brush->canvas = canvas;
	brush->shade = NULL;
	if (paint->gradient != SCANOUT_GRADIENT_NONE) {
		if (opacity == 0 || !paint_check(paint, NULL))
			color.a = 0;
		else if (gradient_init(&brush->gradient, paint, opacity))
			brush->shade = shade_gradient;
		else
			color = paint->stops[paint->stop_count - 1].color;
	}
	color.a = (uint8_t)(color.a * opacity + 0.5);
	brush->pixel = scanout_color_to_argb(color);
	brush->opaque = brush->shade && brush->gradient.opaque;
	brush->repeats = brush->shade && brush->gradient.is_level;
	brush->dither = true;
}

/* Without a `mask`, every pixel has `coverage`. */
static void shade_row(const struct brush *brush, int x, int y, const uint8_t *mask,
		      uint8_t coverage, int count)
{
	bool is_covered = !mask && coverage == 255;
	struct composer composer = {
		.canvas = brush->canvas,
		.rule = brush->opaque && is_covered ? COMPOSE_OPAQUE : COMPOSE_BLEND,
		.opacity = OPACITY_FULL,
		.dither = brush->dither,
	};
	_Alignas(CACHE_LINE) uint32_t row[SHADE_PIXELS];
	uint8_t even[SHADE_PIXELS];
	bool repeats = brush->repeats && is_covered;

	for (int done = 0; done < count; done += SHADE_PIXELS) {
		int length = MIN(SHADE_PIXELS, count - done);

		if (!done || !repeats)
			brush->shade(brush, row, x + done, y, length);
		if (!is_covered)
			kernels()->fade(row,
					mask ? mask + done : memset(even, coverage, sizeof(even)),
					length);
		compose_row(&composer, x + done, y, row, length);
	}
}

void brush_mask(const struct brush *brush, int x, int y, const uint8_t *coverage, int count)
{
	if (brush->shade)
		shade_row(brush, x, y, coverage, 0, count);
	else
		compose_coverage(brush->canvas, x, y, coverage, brush->pixel, count);
}

void brush_run(const struct brush *brush, int x, int y, uint8_t coverage, int count)
{
	struct scanout_color color = scanout_color_from_argb(brush->pixel);

	color.a = (uint8_t)alpha_covered(color.a, coverage);
	if (brush->shade)
		shade_row(brush, x, y, NULL, coverage, count);
	else
		scanout_fill_rect(brush->canvas, (struct scanout_rect){ x, y, count, 1 }, color);
}

void brush_rect(const struct brush *brush, struct scanout_rect rect)
{
	struct scanout_rect area = rect_intersect(rect, brush->canvas->clip);

	if (!brush->shade)
		scanout_fill_rect(brush->canvas, area, scanout_color_from_argb(brush->pixel));
	for (int y = area.y; brush->shade && y < area.y + area.height; y++)
		shade_row(brush, area.x, y, NULL, 255, area.width);
}

void scanout_fill_gradient(struct scanout_canvas *canvas, struct scanout_rect rect,
			   struct scanout_color top, struct scanout_color bottom)
{
	struct scanout_stop stops[] = { { 0, top }, { 1, bottom } };
	struct scanout_paint paint = { .gradient = SCANOUT_GRADIENT_LINEAR,
				       .stops = stops,
				       .stop_count = ARRAY_SIZE(stops),
				       .origin.y = rect.y + 0.5,
				       .reach.y = MAX(rect.height, 2) - 1 };
	struct brush brush;

	brush_init(&brush, canvas, &paint);
	brush_rect(&brush, rect);
}
