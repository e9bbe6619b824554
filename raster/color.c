// SPDX-License-Identifier: MIT
/* Converts colours between sRGB and packed integers, HSV, CMY and CIE xyY. */
#include "raster/color.h"

#include <math.h>

#include "base/util.h"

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

/* Clamps to the range from 0 to 1. NaN becomes 0. */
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

struct scanout_hsv scanout_color_to_hsv(struct scanout_color color)
{
	int most = MAX(MAX(color.r, color.g), color.b);
	double chroma = most - MIN(MIN(color.r, color.g), color.b), sixths;

	if (chroma == 0)
		return (struct scanout_hsv){ .value = most / 255.0 };
	if (most == color.r)
		sixths = (color.g < color.b ? 6 : 0) + (color.g - color.b) / chroma;
	else if (most == color.g)
		sixths = 2 + (color.b - color.r) / chroma;
	else
		sixths = 4 + (color.r - color.g) / chroma;
	return (struct scanout_hsv){ 60 * sixths, chroma / most, most / 255.0 };
}

struct scanout_cmy scanout_color_to_cmy(struct scanout_color color)
{
	return (struct scanout_cmy){ 1 - color.r / 255.0, 1 - color.g / 255.0,
				     1 - color.b / 255.0 };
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

static double srgb_decode(uint8_t byte)
{
	double value = byte / 255.0;

	return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
}

struct linear {
	double r, g, b;
};

/* The colour has X + Y + Z = 1. The matrices and the curve are those of IEC 61966-2-1. */
static struct linear linear_from_xy(double x, double y)
{
	double z = 1 - x - y;

	return (struct linear){ 3.2409699 * x - 1.5373832 * y - 0.4986108 * z,
				-0.9692436 * x + 1.8759675 * y + 0.0415551 * z,
				0.0556301 * x - 0.2039770 * y + 1.0569715 * z };
}

static struct scanout_color encode_scaled(struct linear light, double scale)
{
	return scanout_rgb(srgb_encode(scale * light.r), srgb_encode(scale * light.g),
			   srgb_encode(scale * light.b));
}

struct scanout_color scanout_color_from_xyy(double x, double y, double luminance)
{
	y = unit(y);
	return encode_scaled(linear_from_xy(unit(x), y), y > 0 ? unit(luminance) / y : 0);
}

struct scanout_color color_of_chromaticity(double x, double y, double level)
{
	struct linear light = linear_from_xy(x, y);

	return encode_scaled(light, level / MAX(MAX(light.r, light.g), light.b));
}

struct scanout_xyy scanout_color_to_xyy(struct scanout_color color)
{
	double r = srgb_decode(color.r), g = srgb_decode(color.g), b = srgb_decode(color.b);
	double x = 0.4123908 * r + 0.3575843 * g + 0.1804808 * b;
	double y = 0.2126390 * r + 0.7151687 * g + 0.0721923 * b;
	double sum = x + y + 0.0193308 * r + 0.1191948 * g + 0.9505322 * b;

	if (sum == 0)
		return (struct scanout_xyy){ 0.3127, 0.3290, 0 };
	return (struct scanout_xyy){ x / sum, y / sum, y };
}
