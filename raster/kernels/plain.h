/* SPDX-License-Identifier: MIT */
/*
 * Kernels that are written once, in C with no branches, for the compiler to vectorise. Each
 * instruction set that gains from one includes this file and names it in its table.
 */
#ifndef RASTER_KERNELS_PLAIN_H
#define RASTER_KERNELS_PLAIN_H

#include "raster/kernels/kernels.h"

/* An opaque sample's alpha. A sample's channels are premultiplied. */
#define SAMPLE_FULL (255U << 8)

struct sample {
	uint32_t alpha, red, green, blue;
};

static ALWAYS_INLINE void add_corner(struct sample *sum, uint32_t pixel, uint32_t across,
				     uint32_t down)
{
	uint32_t weight = (across * down >> 8) * (pixel >> 24) >> 8;

	sum->alpha += weight;
	sum->red += (pixel >> 16 & 0xff) * weight;
	sum->green += (pixel >> 8 & 0xff) * weight;
	sum->blue += (pixel & 0xff) * weight;
}

static ALWAYS_INLINE struct sample sample_at(const struct samples *samples, int i)
{
	uint32_t right = (samples->x + (uint32_t)i * samples->step_x) >> 24;
	uint32_t lower =
		((samples->y + (uint32_t)i * samples->step_y) >> 24) * samples->opacity >> 7;
	uint32_t upper = 2 * samples->opacity - lower;
	struct sample sum = { 0 };

	add_corner(&sum, samples->upper[2 * i] | samples->set_alpha, 256 - right, upper);
	add_corner(&sum, samples->upper[2 * i + 1] | samples->set_alpha, right, upper);
	add_corner(&sum, samples->lower[2 * i] | samples->set_alpha, 256 - right, lower);
	add_corner(&sum, samples->lower[2 * i + 1] | samples->set_alpha, right, lower);
	return sum;
}

static ALWAYS_INLINE uint32_t channel_over(uint32_t under, uint32_t over, uint32_t alpha)
{
	uint32_t sum = over + (under & 0xff) * (SAMPLE_FULL - alpha) + SAMPLE_FULL / 2;

	return (sum + (sum >> 8)) >> 16;
}

static inline void plain_sample(uint32_t *restrict out, const struct samples *restrict samples,
				int count)
{
	for (int i = 0; i < count; i++) {
		struct sample over = sample_at(samples, i);

		out[i] = (over.alpha ? ALPHA_MASK : out[i] & ALPHA_MASK) |
			 channel_over(out[i] >> 16, over.red, over.alpha) << 16 |
			 channel_over(out[i] >> 8, over.green, over.alpha) << 8 |
			 channel_over(out[i], over.blue, over.alpha);
	}
}

/* pixel_over() without a branch: computes both cases, and selects one. */
static inline void plain_over(uint32_t *restrict out, const uint32_t *restrict in, uint32_t set,
			      uint32_t opacity, int count)
{
	for (int i = 0; i < count; i++) {
		uint32_t under = out[i], over = in[i] | set, weight = (over >> 24) * opacity;
		float alpha = (float)(int)weight / OPACITY_FULL;
		uint32_t mixed = pixel_mix(under, over, alpha_faded(over >> 24, opacity));
		uint32_t weighed = pixel_weigh(under, (float)(int)(under >> 24) * (1 - alpha / 255),
					       over, alpha);
		uint32_t mixes = -(uint32_t)((under >= ALPHA_MASK) | (weight == 0) |
					     (weight == 255 * OPACITY_FULL));

		out[i] = (mixed & mixes) | (weighed & ~mixes);
	}
}

/* A channel that is too low wraps round, and so comes out too high. */
static ALWAYS_INLINE uint32_t offset_by_range(uint32_t a, uint32_t b, int shift)
{
	return (a >> shift & 0xff) - (b >> shift & 0xff) + FLAT_RANGE;
}

static inline void plain_flatten(uint32_t *pixels, uint32_t color, uint32_t flat, int count)
{
	for (int i = 0; i < count; i++) {
		uint32_t pixel = pixels[i], blue = offset_by_range(pixel, color, 0);
		uint32_t green = offset_by_range(pixel, color, 8),
			 red = offset_by_range(pixel, color, 16);
		uint32_t most = MAX(blue, green);

		pixels[i] = MAX(most, red) > 2 * FLAT_RANGE ? pixel : flat;
	}
}

/* Gray number n is n * 255 / (grays - 1), rounded, which 20 bits after the point give exactly. */
static inline void plain_gray(uint32_t *restrict pixels, const uint8_t *restrict thresholds,
			      int grays, int count)
{
	uint32_t steps = (uint32_t)grays - 1, step = ((255U << 20) + steps - 1) / steps;

	for (int i = 0; i < count; i++) {
		uint32_t gray = pixel_gray(pixels[i]);
		uint32_t exact = ((gray * steps + 1) * 257 >> 16) * step + (1 << 19);
		uint32_t below = exact >> 20, above = (exact + step) >> 20;
		bool rises = (2U * thresholds[i] + 1) * (above - below) <= (gray - below) * 128;

		pixels[i] = ALPHA_MASK | (rises ? above : below) * 0x010101;
	}
}

/* Adds all of these kernels to a table. */
#define PLAIN_KERNELS \
	.sample = plain_sample, .over = plain_over, .flatten = plain_flatten, .gray = plain_gray

#endif
