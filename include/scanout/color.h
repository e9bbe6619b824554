/* SPDX-License-Identifier: MIT */
/* A colour is 8-bit sRGB with straight (not premultiplied) alpha. */
#ifndef SCANOUT_COLOR_H
#define SCANOUT_COLOR_H

#include <scanout/base.h>

struct scanout_color {
	uint8_t r, g, b, a; /* a is 0 for clear, 255 for opaque */
};

/* Return the colour with these channels. scanout_rgb() makes it opaque. */
SCANOUT_API struct scanout_color scanout_rgb(uint8_t r, uint8_t g, uint8_t b);
SCANOUT_API struct scanout_color scanout_rgba(uint8_t r, uint8_t g, uint8_t b, uint8_t a);

/* Convert from and to 0xAARRGGBB, which is also a pixel of an ARGB8888 canvas. */
SCANOUT_API struct scanout_color scanout_color_from_argb(uint32_t argb);
SCANOUT_API uint32_t scanout_color_to_argb(struct scanout_color color);

/* Convert from and to a Windows COLORREF, R | G << 8 | B << 16, which reads as opaque. */
SCANOUT_API struct scanout_color scanout_color_from_colorref(uint32_t colorref);
SCANOUT_API uint32_t scanout_color_to_colorref(struct scanout_color color);

/*
 * Returns the opaque colour of a hue in degrees, which wrap around, and a saturation and value,
 * which are clamped to 0 to 1. NaN counts as 0.
 */
SCANOUT_API struct scanout_color scanout_color_from_hsv(double hue, double saturation,
							double value);
/* Returns the opaque colour of three inks, which are clamped to 0 to 1. NaN counts as 0. */
SCANOUT_API struct scanout_color scanout_color_from_cmy(double cyan, double magenta, double yellow);
/*
 * Returns the opaque colour of a CIE 1931 chromaticity and a luminance from 0 to 1. White is D65:
 * (0.3127, 0.3290, 1). What is out of range is clamped, and NaN counts as 0.
 */
SCANOUT_API struct scanout_color scanout_color_from_xyy(double x, double y, double luminance);

struct scanout_hsv {
	double hue, saturation, value;
};

struct scanout_cmy {
	double cyan, magenta, yellow;
};

struct scanout_xyy {
	double x, y, luminance;
};

/*
 * Convert a colour to HSV, CMY or CIE 1931 xyY, ignoring alpha. A grey has hue 0, and black has the
 * chromaticity of white.
 */
SCANOUT_API struct scanout_hsv scanout_color_to_hsv(struct scanout_color color);
SCANOUT_API struct scanout_cmy scanout_color_to_cmy(struct scanout_color color);
SCANOUT_API struct scanout_xyy scanout_color_to_xyy(struct scanout_color color);

/*
 * Parses a colour in any letter case and any locale: #rgb, #rrggbb, #rrggbbaa, a CSS name,
 * rgb(255,0,0), hsv(120,100%,50%), cmy(0%,100%,100%), xyY(0.3127,0.329,1) or bgi(9).
 */
SCANOUT_API bool scanout_color_parse(const char *text, struct scanout_color *color,
				     struct scanout_error *error);

#endif
