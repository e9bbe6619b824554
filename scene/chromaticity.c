// SPDX-License-Identifier: MIT
/* Draws the CIE 1931 chromaticity diagram, with a gamut's triangle on it. */
#include <scanout/chart.h>

#include "raster/color.h"
#include "raster/polygon.h"

#define TENTHS 9
#define SPAN   (TENTHS / 10.0)
/* The outline has this many points for each that is listed. */
#define STEPS 4
/* Colours outside the gamut have this linear level. */
#define DIMMED 0.3

/*
 * The spectral locus of the CIE 1931 2-degree standard observer, as published by the International
 * Commission on Illumination (CIE 15, Colorimetry): 380 nm, 420 to 650 nm in steps of 5, and 700
 * nm.
 */
static const struct scanout_point locus[] = {
	{ 0.1741, 0.0050 }, { 0.1714, 0.0051 }, { 0.1703, 0.0058 }, { 0.1689, 0.0069 },
	{ 0.1669, 0.0086 }, { 0.1644, 0.0109 }, { 0.1611, 0.0138 }, { 0.1566, 0.0177 },
	{ 0.1510, 0.0227 }, { 0.1440, 0.0297 }, { 0.1355, 0.0399 }, { 0.1241, 0.0578 },
	{ 0.1096, 0.0868 }, { 0.0913, 0.1327 }, { 0.0687, 0.2007 }, { 0.0454, 0.2950 },
	{ 0.0235, 0.4127 }, { 0.0082, 0.5384 }, { 0.0039, 0.6548 }, { 0.0139, 0.7502 },
	{ 0.0389, 0.8120 }, { 0.0743, 0.8338 }, { 0.1142, 0.8262 }, { 0.1547, 0.8059 },
	{ 0.1929, 0.7816 }, { 0.2296, 0.7543 }, { 0.2658, 0.7243 }, { 0.3016, 0.6923 },
	{ 0.3374, 0.6588 }, { 0.3731, 0.6245 }, { 0.4087, 0.5896 }, { 0.4441, 0.5547 },
	{ 0.4788, 0.5202 }, { 0.5125, 0.4866 }, { 0.5448, 0.4544 }, { 0.5752, 0.4242 },
	{ 0.6029, 0.3965 }, { 0.6270, 0.3725 }, { 0.6482, 0.3514 }, { 0.6658, 0.3340 },
	{ 0.6801, 0.3197 }, { 0.6915, 0.3083 }, { 0.7006, 0.2993 }, { 0.7079, 0.2920 },
	{ 0.7140, 0.2859 }, { 0.7190, 0.2809 }, { 0.7230, 0.2770 }, { 0.7260, 0.2740 },
	{ 0.7347, 0.2653 },
};

#define LAST (ARRAY_SIZE(locus) - 1)

struct diagram {
	struct brush brush; /* comes first, so that shade() can find the rest */
	struct scanout_rect rect;
	const struct scanout_gamut *gamut;
};

static struct scanout_point on_canvas(struct scanout_rect rect, struct scanout_point xy)
{
	return (struct scanout_point){ rect.x + xy.x / SPAN * rect.width,
				       rect.y + (1 - xy.y / SPAN) * rect.height };
}

/* A Catmull-Rom spline, from b at t = 0 to c at t = 1. */
static double spline(double a, double b, double c, double d, double t)
{
	return b + t / 2 * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)));
}

static struct scanout_point along_locus(size_t step)
{
	size_t i = step / STEPS;
	struct scanout_point a = locus[i ? i - 1 : 0], b = locus[i], c = locus[MIN(i + 1, LAST)],
			     d = locus[MIN(i + 2, LAST)];
	double t = (double)(step % STEPS) / STEPS;

	return (struct scanout_point){ spline(a.x, b.x, c.x, d.x, t),
				       spline(a.y, b.y, c.y, d.y, t) };
}

static bool is_left_of(struct scanout_point point, struct scanout_point a, struct scanout_point b)
{
	return (b.x - a.x) * (point.y - a.y) > (b.y - a.y) * (point.x - a.x);
}

static bool gamut_holds(const struct scanout_gamut *gamut, struct scanout_point xy)
{
	bool side = is_left_of(xy, gamut->red, gamut->green);

	return side == is_left_of(xy, gamut->green, gamut->blue) &&
	       side == is_left_of(xy, gamut->blue, gamut->red);
}

static void shade(const struct brush *brush, uint32_t *row, int x, int y, int count)
{
	const struct diagram *diagram = (const struct diagram *)brush;
	struct scanout_rect rect = diagram->rect;

	for (int i = 0; i < count; i++) {
		struct scanout_point xy = { (x + i + 0.5 - rect.x) / rect.width * SPAN,
					    (1 - (y + 0.5 - rect.y) / rect.height) * SPAN };
		bool shown = !diagram->gamut || gamut_holds(diagram->gamut, xy);

		row[i] = scanout_color_to_argb(
			color_of_chromaticity(xy.x, xy.y, shown ? 1 : DIMMED));
	}
}

static void draw_grid(struct scanout_canvas *canvas, struct scanout_rect rect)
{
	for (int64_t i = 0; i <= TENTHS; i++) {
		struct scanout_color grey = scanout_rgba(128, 128, 128, i ? 64 : 192);
		int64_t x = rect.x + (i * (rect.width - 1) + TENTHS / 2) / TENTHS;
		int64_t y = rect.y + ((TENTHS - i) * (rect.height - 1) + TENTHS / 2) / TENTHS;

		scanout_fill_rect(
			canvas,
			(struct scanout_rect){ (int)MIN(x, INT_MAX), rect.y, 1, rect.height },
			grey);
		scanout_fill_rect(
			canvas,
			(struct scanout_rect){ rect.x, (int)MIN(y, INT_MAX), rect.width, 1 }, grey);
	}
}

static void draw_horseshoe(struct scanout_canvas *canvas, struct scanout_rect rect,
			   const struct scanout_gamut *gamut)
{
	struct diagram diagram = { { .canvas = canvas, .shade = shade, .opaque = true },
				   rect,
				   gamut };
	struct scanout_point outline[LAST * STEPS + 1];

	for (size_t i = 0; i < ARRAY_SIZE(outline); i++)
		outline[i] = on_canvas(rect, along_locus(i));
	polygon_draw(&diagram.brush, outline, ARRAY_SIZE(outline), false);
}

void scanout_draw_chromaticity(struct scanout_canvas *canvas, struct scanout_rect rect,
			       const struct scanout_gamut *gamut)
{
	struct scanout_canvas inside = *canvas;
	struct scanout_point white = on_canvas(rect, (struct scanout_point){ 0.3127, 0.3290 });
	double pen = MAX(MIN(rect.width, rect.height) / 250.0, 1);

	inside.clip = rect_intersect(canvas->clip, rect);
	if (rect_is_empty(inside.clip))
		return;
	draw_grid(&inside, rect);
	draw_horseshoe(&inside, rect, gamut);
	scanout_draw_circle(&inside, white.x, white.y, 3.5 * pen, scanout_rgba(0, 0, 0, 192),
			    &(struct scanout_shape_options){ .stroke = pen });
	if (gamut) {
		struct scanout_point red = on_canvas(rect, gamut->red);
		struct scanout_point corners[] = { red, on_canvas(rect, gamut->green),
						   on_canvas(rect, gamut->blue), red };

		scanout_draw_polyline(
			&inside, corners, ARRAY_SIZE(corners), scanout_rgb(255, 255, 255),
			&(struct scanout_line_options){ .smooth = true, .width = pen });
	}
}
