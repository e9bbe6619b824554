/* SPDX-License-Identifier: MIT */
/*
 * These kernels are written once, in C with no branches, and the compiler makes their vector forms.
 * Each instruction set that gains from one includes this file and names it in its table.
 */
#ifndef RASTER_KERNELS_PLAIN_H
#define RASTER_KERNELS_PLAIN_H

#include "raster/kernels/kernels.h"

/* This much is opaque in a sample's alpha. Its channels are multiplied by that alpha. */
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

#endif
