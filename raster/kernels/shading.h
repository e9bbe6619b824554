/* SPDX-License-Identifier: MIT */
/* The kernels of gradients are written once, in C with no branches, as those of plain.h are. */
#ifndef RASTER_KERNELS_SHADING_H
#define RASTER_KERNELS_SHADING_H

#include "raster/kernels/kernels.h"

/* Rounding up like this shows the compiler that a loop needs no tail. */
static ALWAYS_INLINE int whole_blocks(int count)
{
	return (count + RAMP_BLOCK - 1) & -RAMP_BLOCK;
}

/* The share of a turn from the u axis to (u, v), towards the v axis, to within 2 millionths. */
static ALWAYS_INLINE float share_of_turn(float u, float v)
{
	float across = __builtin_fabsf(u), down = __builtin_fabsf(v), most = MAX(across, down);
	float ratio = MIN(across, down) / (most > 0 ? most : 1), square = ratio * ratio;
	/* A polynomial for the arc tangent, from Abramowitz and Stegun 4.4.49, in turns. */
	float turn = ratio * (0.15913362F +
			      square * (-0.05256880F +
					square * (0.02867033F +
						  square * (-0.01354934F + square * 0.00331601F))));

	turn = down > across ? 0.25F - turn : turn;
	turn = u < 0 ? 0.5F - turn : turn;
	return v < 0 ? 1 - turn : turn;
}

static ALWAYS_INLINE struct place_range
place_by(enum scanout_gradient kind, int32_t *restrict places, struct placing by, int x, int count)
{
	struct place_range range = { INT32_MAX, INT32_MIN };

	for (int i = 0; i < whole_blocks(count); i++) {
		float u = by.u + (float)(x + i) * by.u_step, v = by.v + (float)(x + i) * by.v_step;
		float offset = kind == SCANOUT_GRADIENT_LINEAR	 ? u
			       : kind == SCANOUT_GRADIENT_RADIAL ? __builtin_sqrtf(u * u + v * v)
								 : share_of_turn(u, v);
		float place = (offset - by.low) * by.scale + 1;
		int32_t whole = (int32_t)CLAMP(place, 0, 2.0F * LAST_PLACE) - 1;

		places[i] = whole;
		range = (struct place_range){ MIN(range.low, whole), MAX(range.high, whole) };
	}
	return range;
}

static inline struct place_range plain_place(int32_t *restrict places, const struct placing *by,
					     int x, int count)
{
	if (by->kind == SCANOUT_GRADIENT_LINEAR)
		return place_by(SCANOUT_GRADIENT_LINEAR, places, *by, x, count);
	if (by->kind == SCANOUT_GRADIENT_RADIAL)
		return place_by(SCANOUT_GRADIENT_RADIAL, places, *by, x, count);
	return place_by(SCANOUT_GRADIENT_CONIC, places, *by, x, count);
}

static ALWAYS_INLINE uint32_t ramp_channel(const struct ramp *ramp, int c, float share,
					   float dither)
{
	return (uint32_t)(int32_t)(ramp->from[c] + ramp->change[c] * share + dither) << 8 * c;
}

static ALWAYS_INLINE void ramp_by(bool fades, uint32_t *restrict out,
				  const int32_t *restrict places, struct ramp ramp, int x, int y,
				  int count)
{
	for (int i = 0; i < whole_blocks(count); i++) {
		float along = (float)(places[i] - ramp.start) * ramp.per_place,
		      share = CLAMP(along, 0, 1);
		float dither = ((float)(int32_t)ramp_threshold(x + i, y) + 0.5F) / RAMP_PERIOD;
		float alpha = ramp.from[3] + (fades ? ramp.change[3] * share : 0);
		float weight =
			fades ? (ramp.from[3] + ramp.change[3]) * share / MAX(alpha, 0x1p-10F)
			      : share;
		uint32_t pixel;

		weight = fades ? MIN(weight, 1) : weight;
		pixel = ramp_channel(&ramp, 0, weight, dither) |
			ramp_channel(&ramp, 1, weight, dither) |
			ramp_channel(&ramp, 2, weight, dither) |
			(uint32_t)(int32_t)(alpha * ramp.opacity + dither) << 24;
		out[i] = places[i] >= ramp.takes_from ? pixel : out[i];
	}
}

/* Colours are weighted by their alphas, which takes a division only if those differ. */
static inline void plain_ramp(uint32_t *restrict out, const int32_t *restrict places,
			      const struct ramp *ramp, int x, int y, int count)
{
	if (ramp->change[3] != 0)
		ramp_by(true, out, places, *ramp, x, y, count);
	else
		ramp_by(false, out, places, *ramp, x, y, count);
}

static inline void plain_fade(uint32_t *restrict pixels, const uint8_t *restrict coverage,
			      int count)
{
	for (int i = 0; i < count; i++)
		pixels[i] =
			alpha_covered(pixels[i] >> 24, coverage[i]) << 24 | (pixels[i] & RGB_MASK);
}

place_kernel neon_place;
ramp_kernel neon_ramp;

#define SHADING_KERNELS .place = plain_place, .ramp = plain_ramp, .fade = plain_fade

#endif
