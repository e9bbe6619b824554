// SPDX-License-Identifier: MIT
/*
 * Source rows are weighed into one row of float sums, which is then filtered across. That is
 * accurate at any ratio and any alpha. Enlarging an opaque picture needs only bytes, and so takes
 * a shorter way: each source row is stretched once, and each output row is a mix of two of them.
 */
#include "raster/resampler.h"

#include <stdlib.h>
#include <string.h>

#include "raster/kernels/kernels.h"
#include "raster/util.h"

struct axis {
	int64_t from, to; /* the source's size and the output's */
};

/* The source pixels that one output pixel is made of. */
struct span {
	int first, last;
};

struct resampler {
	struct axis across, down;
	bool has_alpha, stretches;
	int width; /* of the window */
	int first_column, column_count;

	int y;		  /* the output row being made */
	struct span rows; /* what it is made of */
	int next_row;
	uint32_t *held[2]; /* when interpolating down, the last two rows, by parity */

	struct filter filter;
	uint32_t *shares; /* when stretching, in place of the filter's weights */
	float *sums;
};

static bool interpolates(struct axis axis)
{
	return axis.to > axis.from && axis.from > 1;
}

/* The centre of output pixel i, from the centre of source pixel 0, which is 2 * axis.to wide. */
static int64_t centre(struct axis axis, int64_t i)
{
	return CLAMP((2 * i + 1) * axis.from - axis.to, 0, (axis.from - 1) * 2 * axis.to);
}

static struct span span_of(struct axis axis, int64_t i)
{
	if (interpolates(axis)) {
		int first = (int)MIN(centre(axis, i) / (2 * axis.to), axis.from - 2);

		return (struct span){ first, first + 1 };
	}
	return (struct span){ (int)(i * axis.from / axis.to),
			      (int)(((i + 1) * axis.from - 1) / axis.to) };
}

/* The share of source pixel j, one of its span, in output pixel i. */
static float weight_of(struct axis axis, int64_t i, int64_t j)
{
	int64_t pitch = 2 * axis.to;

	if (interpolates(axis))
		return (float)(pitch - llabs(centre(axis, i) - j * pitch)) / (float)pitch;
	return (float)(MIN((i + 1) * axis.from, (j + 1) * axis.to) -
		       MAX(i * axis.from, j * axis.to)) /
	       (float)axis.from;
}

static uint32_t weight_to_alpha(float weight)
{
	return (uint32_t)(weight * 255 + 0.5F);
}

static void plan_columns(struct resampler *resampler, int left)
{
	struct filter *filter = &resampler->filter;
	struct axis axis = resampler->across;

	for (int i = 0; i < resampler->width; i++) {
		struct span span = span_of(axis, left + i);

		filter->first[i] = span.first - resampler->first_column;
		if (resampler->stretches)
			resampler->shares[i] = weight_to_alpha(weight_of(axis, left + i, span.last))
					       << 24;
		else
			for (int j = span.first; j <= span.last; j++)
				filter->weights[i * filter->taps + j - span.first] =
					weight_of(axis, left + i, j);
	}
}

/* The longest span. Shorter ones are padded with weights of 0, which change no sum. */
static int count_taps(struct axis axis)
{
	if (interpolates(axis))
		return 2;
	return (int)(axis.from / axis.to + MIN(axis.from % axis.to, 2));
}

static bool allocate(struct resampler *resampler)
{
	size_t width = (size_t)resampler->width, taps = (size_t)resampler->filter.taps;
	size_t columns = (size_t)resampler->column_count;

	for (int i = 0; i < 2 && interpolates(resampler->down); i++) {
		resampler->held[i] =
			calloc(resampler->stretches ? width : columns, sizeof(uint32_t));
		if (!resampler->held[i])
			return false;
	}
	resampler->filter.first = calloc(width, sizeof(int));
	if (resampler->stretches) {
		resampler->shares = calloc(width, sizeof(uint32_t));
		return resampler->filter.first && resampler->shares;
	}
	resampler->filter.weights = calloc(width * taps, sizeof(float));
	resampler->sums = calloc(columns + taps, 4 * sizeof(float));
	return resampler->filter.first && resampler->filter.weights && resampler->sums;
}

static void start_row(struct resampler *resampler, int y)
{
	resampler->y = y;
	resampler->rows = span_of(resampler->down, y);
	if (!interpolates(resampler->down) || resampler->next_row < resampler->rows.first)
		resampler->next_row = resampler->rows.first;
}

struct resampler *resampler_create(const struct resampling *job)
{
	struct axis across = { job->source_width, job->width },
		    down = { job->source_height, job->height };
	int first = span_of(across, job->window.x).first;
	int last = span_of(across, job->window.x + job->window.width - 1).last;
	struct resampler *resampler = malloc(sizeof(*resampler));

	if (!resampler)
		return NULL;
	*resampler = (struct resampler){
		.across = across,
		.down = down,
		.has_alpha = job->has_alpha,
		.stretches = !job->has_alpha && interpolates(across) && interpolates(down),
		.width = job->window.width,
		.first_column = first,
		.column_count = last - first + 1,
		.filter.taps = count_taps(across),
	};
	if (!allocate(resampler)) {
		resampler_destroy(resampler);
		return NULL;
	}
	plan_columns(resampler, job->window.x);
	start_row(resampler, job->window.y);
	return resampler;
}

void resampler_destroy(struct resampler *resampler)
{
	if (!resampler)
		return;
	free(resampler->held[0]);
	free(resampler->held[1]);
	free(resampler->filter.first);
	free(resampler->filter.weights);
	free(resampler->shares);
	free(resampler->sums);
	free(resampler);
}

void resampler_columns(const struct resampler *resampler, int *first, int *count)
{
	*first = resampler->first_column;
	*count = resampler->column_count;
}

int resampler_wanted(const struct resampler *resampler)
{
	return resampler->next_row <= resampler->rows.last ? resampler->next_row : RESAMPLER_READY;
}

static void weigh_row(struct resampler *resampler, int number, const uint32_t *row)
{
	kernels()->weigh(resampler->sums, row, weight_of(resampler->down, resampler->y, number),
			 resampler->has_alpha, number > resampler->rows.first,
			 resampler->column_count);
}

void resampler_push(struct resampler *resampler, const uint32_t *row)
{
	int number = resampler->next_row++;
	uint32_t *held = resampler->held[number & 1];

	if (resampler->stretches)
		kernels()->stretch(held, row, resampler->filter.first, resampler->shares,
				   resampler->width);
	else if (held)
		memcpy(held, row, (size_t)resampler->column_count * sizeof(*row));
	else
		weigh_row(resampler, number, row);
}

void resampler_pull(struct resampler *resampler, uint32_t *out)
{
	struct span rows = resampler->rows;
	const uint32_t *upper = resampler->held[rows.first & 1],
		       *lower = resampler->held[rows.last & 1];

	if (resampler->stretches) {
		kernels()->mix(out, upper, lower,
			       weight_to_alpha(weight_of(resampler->down, resampler->y, rows.last)),
			       resampler->width);
	} else {
		if (interpolates(resampler->down)) {
			weigh_row(resampler, rows.first, upper);
			weigh_row(resampler, rows.last, lower);
		}
		kernels()->resolve(out, resampler->sums, &resampler->filter, resampler->has_alpha,
				   resampler->width);
	}
	start_row(resampler, resampler->y + 1);
}
