/* SPDX-License-Identifier: MIT */
/*
 * This is the loop of the trace kernel, which each instruction set fills with its own strip and
 * stencil.
 */
#ifndef RASTER_KERNELS_TRACE_H
#define RASTER_KERNELS_TRACE_H

#include "raster/kernels/kernels.h"

#define TRACE_ROWS_AHEAD 12

/* This marks the function that calls trace_rows(), so that a row costs no call. */
#define FLATTEN __attribute__((flatten))

static inline void trace_rows(strip_kernel *cover, stencil_kernel *blend, uint32_t *out,
			      ptrdiff_t pitch, const struct trace *given, uint32_t pixel, int rows)
{
	struct trace trace = *given;

	for (; rows > 0; rows--) {
		int64_t ahead = (trace.left + TRACE_ROWS_AHEAD * trace.slope) >> TRACE_BITS;
		int64_t left = MAX(trace.left >> TRACE_BITS, trace.clip_left);
		int64_t right = MIN((trace.left + trace.span) >> TRACE_BITS, trace.clip_right);

		if (rows > TRACE_ROWS_AHEAD)
			__builtin_prefetch(out + TRACE_ROWS_AHEAD * pitch +
					   (CLAMP(ahead, trace.clip_left, trace.clip_right) -
					    trace.clip_left));
		for (int64_t x = left & -STRIP_PIXELS; x < right; x += STRIP_PIXELS) {
			int across = (int)((trace.across + x * trace.across_by_x) >> TRACE_BITS);
			int64_t from = MAX(x, trace.clip_left),
				to = MIN(x + STRIP_PIXELS, trace.clip_right);
			uint32_t *at = out + (from - trace.clip_left);
			uint8_t coverage[STRIP_PIXELS] = { 0 };

			cover(coverage, &trace.strip, (int16_t)(trace.half_width - across),
			      (int16_t)(trace.half_width + across));
			if (to - from == STRIP_PIXELS)
				blend(at, coverage, pixel, STRIP_PIXELS);
			else
				portable_stencil(at, coverage + (from - x), pixel,
						 (int)(to - from));
		}
		trace.left += trace.slope;
		trace.across += trace.across_by_y;
		if (rows > 1)
			out += pitch;
	}
}

#endif
