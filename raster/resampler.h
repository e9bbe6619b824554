/* SPDX-License-Identifier: MIT */
/*
 * The smooth filter. For each output row, the caller pushes the source rows that resampler_wanted()
 * asks for, and then pulls. Rows are requested in increasing order.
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
	struct scanout_rect window; /* the part of width x height that is computed */
	bool has_alpha;		    /* if false, top bytes are ignored and the result is opaque */
};

#define RESAMPLER_READY (-1)

/* Returns NULL if out of memory. */
struct resampler *resampler_create(const struct resampling *job);
void resampler_destroy(struct resampler *resampler);

/* Reports the source columns that a pushed row must hold. */
void resampler_columns(const struct resampler *resampler, int *first, int *count);

/* Returns the next source row to push, or RESAMPLER_READY. */
int resampler_wanted(const struct resampler *resampler);

/* Returns the last source row that output row y is made of. */
int resampler_last_row(const struct resampler *resampler, int y);
void resampler_push(struct resampler *resampler, const uint32_t *row);
/* Writes the next row of the window, and does not read `out`. */
void resampler_pull(struct resampler *resampler, uint32_t *out);

/* Pushes and pulls, where the whole source is in memory: row y is at rows + y * pitch. */
void resampler_pull_from(struct resampler *resampler, const uint32_t *rows, ptrdiff_t pitch,
			 uint32_t *out);

#endif
