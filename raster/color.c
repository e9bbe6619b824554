// SPDX-License-Identifier: MIT
#include <math.h>

#include <scanout/color.h>

#include "raster/util.h"

struct scanout_color scanout_rgba(uint8_t r, uint8_t g, uint8_t b, uint8_t a)
{
	return (struct scanout_color){ r, g, b, a };
}

struct scanout_color scanout_rgb(uint8_t r, uint8_t g, uint8_t b)
{
	return scanout_rgba(r, g, b, 255);
}

struct scanout_color scanout_color_from_argb(uint32_t argb)
{
	return scanout_rgba((uint8_t)(argb >> 16), (uint8_t)(argb >> 8), (uint8_t)argb,
			    (uint8_t)(argb >> 24));
}

uint32_t scanout_color_to_argb(struct scanout_color color)
{
	return (uint32_t)color.a << 24 | (uint32_t)color.r << 16 | (uint32_t)color.g << 8 | color.b;
}

struct scanout_color scanout_color_from_colorref(uint32_t colorref)
{
	return scanout_rgb((uint8_t)colorref, (uint8_t)(colorref >> 8), (uint8_t)(colorref >> 16));
}

uint32_t scanout_color_to_colorref(struct scanout_color color)
{
	return (uint32_t)color.b << 16 | (uint32_t)color.g << 8 | color.r;
}

/* From 0 to 1, with NaN as 0. */
static double unit(double value)
{
	return value > 0 ? MIN(value, 1) : 0;
}

static uint8_t to_byte(double value)
{
	return (uint8_t)lround(unit(value) * 255);
}

/* A channel is full within 60 degrees of its own hue, and at its least beyond 120. */
static uint8_t hsv_channel(double degrees_away, double saturation, double value)
{
	double fall = unit(fabs(remainder(degrees_away, 360)) / 60 - 1);

	return to_byte(unit(value) * (1 - unit(saturation) * fall));
}

struct scanout_color scanout_color_from_hsv(double hue, double saturation, double value)
{
	hue = isfinite(hue) ? fmod(hue, 360) : 0;
	return scanout_rgb(hsv_channel(hue, saturation, value),
			   hsv_channel(hue - 120, saturation, value),
			   hsv_channel(hue - 240, saturation, value));
}

struct scanout_color scanout_color_from_cmy(double cyan, double magenta, double yellow)
{
	return scanout_rgb(to_byte(1 - unit(cyan)), to_byte(1 - unit(magenta)),
			   to_byte(1 - unit(yellow)));
}

static uint8_t srgb_encode(double linear)
{
	return to_byte(linear <= 0.0031308 ? 12.92 * linear : 1.055 * pow(linear, 1 / 2.4) - 0.055);
}

/* The matrix and the curve are those of IEC 61966-2-1. */
struct scanout_color scanout_color_from_xyy(double x, double y, double luminance)
{
	double scale, z;

	x = unit(x);
	y = unit(y);
	z = 1 - x - y;
	scale = y > 0 ? unit(luminance) / y : 0;
	return scanout_rgb(srgb_encode(scale * (3.2409699 * x - 1.5373832 * y - 0.4986108 * z)),
			   srgb_encode(scale * (-0.9692436 * x + 1.8759675 * y + 0.0415551 * z)),
			   srgb_encode(scale * (0.0556301 * x - 0.2039770 * y + 1.0569715 * z)));
}
