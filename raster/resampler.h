/* SPDX-License-Identifier: MIT */
/*
 * The resampler is the smooth filter. For each output row, the caller pushes source rows for as
 * long as it wants one, and then pulls. It never wants a row above the last that it was given.
 */
#ifndef RASTER_RESAMPLER_H
#define RASTER_RESAMPLER_H

#include <stddef.h>

#include <scanout/base.h>

/* The nearest filter needs no state: output pixel i of `to` shows this source pixel of `from`. */
static inline int nearest_source(int i, int from, int to)
{
	return (int)((int64_t)i * from / to);
}

struct resampling {
	int source_width, source_height;
	int width, height;
	struct scanout_rect window; /* Only this part of width x height is made, or has a cost. */
	bool has_alpha; /* Without it, top bytes are ignored and the result is opaque. */
};

#define RESAMPLER_READY (-1)

/* The result is NULL for want of memory. */
struct resampler *resampler_create(const struct resampling *job);
void resampler_destroy(struct resampler *resampler);

/* A pushed row consists of these source columns. */
void resampler_columns(const struct resampler *resampler, int *first, int *count);

/* The result is the number of a source row, or RESAMPLER_READY. */
int resampler_wanted(const struct resampler *resampler);

/* The result is the last source row that output row y is made of. */
int resampler_last_row(const struct resampler *resampler, int y);
void resampler_push(struct resampler *resampler, const uint32_t *row);
/* This writes the next row of the window, and does not read `out`. */
void resampler_pull(struct resampler *resampler, uint32_t *out);

/* This pushes and pulls, where the whole source is in memory: row y is at rows + y * pitch. */
void resampler_pull_from(struct resampler *resampler, const uint32_t *rows, ptrdiff_t pitch,
			 uint32_t *out);

#endif
