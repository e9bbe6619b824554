// SPDX-License-Identifier: MIT
/* NEON's gradient kernels, which need compiler flags of their own on 32-bit ARM. */
#include "raster/kernels/shading.h"

#if HAVE_NEON
struct place_range neon_place(int32_t *restrict places, const struct placing *by, int x, int count)
{
	return plain_place(places, by, x, count);
}

void neon_ramp(uint32_t *restrict out, const int32_t *restrict places, const struct ramp *ramp,
	       int x, int y, int count)
{
	plain_ramp(out, places, ramp, x, y, count);
}
#endif
