/* SPDX-License-Identifier: MIT */
/* Every row kernel must match this arithmetic of one 0xAARRGGBB pixel, bit for bit. */
#ifndef RASTER_PIXEL_H
#define RASTER_PIXEL_H

#include <stdint.h>

#include "base/util.h"

#define ALPHA_MASK 0xff000000U
#define RGB_MASK   0x00ffffffU

/* Eight bits of opacity would leave a blend up to 1.5 from its formula; 15 keep it within 1. */
#define OPACITY_BITS 15
#define OPACITY_FULL (1U << OPACITY_BITS)

/* Added to red, green and blue before they are cut to 5, 6 and 5 bits: half a step of each. */
#define THRESHOLD_ROUND 0x040204U

static inline uint32_t alpha_faded(uint32_t alpha, uint32_t opacity)
{
	return (alpha * opacity + OPACITY_FULL / 2) >> OPACITY_BITS;
}

/* Returns alpha * coverage / 255, rounded. */
static inline uint32_t alpha_covered(uint32_t alpha, uint32_t coverage)
{
	return (alpha * coverage + 128) * 257 >> 16;
}

/* Mixes two channels at a time, in bytes 0 and 2. */
static inline uint32_t mix_pair(uint32_t under, uint32_t over, uint32_t alpha)
{
	uint32_t sum = (over & 0xff00ff) * alpha + (under & 0xff00ff) * (255 - alpha) + 0x800080;

	return (sum + (sum >> 8 & 0xff00ff)) >> 8 & 0xff00ff;
}

/*
 * Returns (over * alpha + under * (255 - alpha)) / 255, rounded. The top byte of `over` counts as
 * 0xff, so an alpha of 0 changes no bit and one of 255 needs no `under`.
 */
static inline uint32_t pixel_mix(uint32_t under, uint32_t over, uint32_t alpha)
{
	return mix_pair(under, over, alpha) | mix_pair(under >> 8, (over | ALPHA_MASK) >> 8, alpha)
						      << 8;
}

static ALWAYS_INLINE uint32_t channel_between(uint32_t a, uint32_t b, int shift, float share)
{
	float from = (float)(int)(a >> shift & 0xff), to = (float)(int)(b >> shift & 0xff);

	return (uint32_t)(int)(from + (to - from) * share + 0.5F) << shift;
}

/* Returns the average of two colours by weights from 0 to 255, whose sum is its alpha. */
static ALWAYS_INLINE uint32_t pixel_weigh(uint32_t a, float a_weight, uint32_t b, float b_weight)
{
	float total = a_weight + b_weight, share = b_weight / (total > 0 ? total : 1);

	return (uint32_t)MIN((int)(total + 0.5F), 255) << 24 | channel_between(a, b, 16, share) |
	       channel_between(a, b, 8, share) | channel_between(a, b, 0, share);
}

/* Porter-Duff over, in straight alpha. */
static inline uint32_t pixel_over(uint32_t under, uint32_t over, uint32_t opacity)
{
	float alpha = (float)((over >> 24) * opacity) / OPACITY_FULL;

	if (under >= ALPHA_MASK || alpha == 0 || alpha == 255)
		return pixel_mix(under, over, alpha_faded(over >> 24, opacity));
	return pixel_weigh(under, (float)(under >> 24) * (1 - alpha / 255), over, alpha);
}

/* The brightness of an XRGB8888 pixel, from 0 to 255, by the weights of sRGB's primaries. */
static inline uint32_t pixel_gray(uint32_t pixel)
{
	return ((pixel >> 16 & 0xff) * 54 + (pixel >> 8 & 0xff) * 183 + (pixel & 0xff) * 19 +
		128) >>
	       8;
}

static inline uint32_t pixel_unpremultiplied(uint32_t pixel)
{
	uint32_t alpha = pixel >> 24, straight = alpha << 24;

	if (!alpha || alpha == 255)
		return pixel;
	for (int shift = 0; shift < 24; shift += 8)
		straight |= MIN(((pixel >> shift & 0xff) * 255 + alpha / 2) / alpha, 255U) << shift;
	return straight;
}

/* Taking off the bits that pixel_from_565() repeats keeps its colours exact at any threshold. */
static inline uint16_t pixel_to_565(uint32_t pixel, uint32_t threshold)
{
	pixel = pixel - (pixel >> 5 & 0x070007) - (pixel >> 6 & 0x000300) + threshold;
	return (uint16_t)((pixel >> 8 & 0xf800) | (pixel >> 5 & 0x07e0) | (pixel >> 3 & 0x001f));
}

static inline uint32_t pixel_from_565(uint32_t packed)
{
	uint32_t pixel = (packed & 0xf800) << 8 | (packed & 0x07e0) << 5 | (packed & 0x001f) << 3;

	return ALPHA_MASK | pixel | (pixel >> 5 & 0x070007) | (pixel >> 6 & 0x000300);
}

#endif
