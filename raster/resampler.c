// SPDX-License-Identifier: MIT
/*
 * Scales rows by area averaging or bilinear interpolation.
 *
 * Source rows are weighed into one row of float sums, which is then filtered across. That is
 * accurate at any ratio and any alpha. An opaque picture has two shorter ways. To shrink it by a
 * usual ratio, 16 bits will do for the sums. To enlarge it bytes will: each source row is stretched
 * once, and each output row is a mix of two of them.
 */
#include "raster/resampler.h"

#include <stdlib.h>
#include <string.h>

#include "base/util.h"
#include "raster/kernels/kernels.h"

/* Each tap of a sum in 16 bits loses up to 1/128 of a level. */
#define MAX_WHOLE_TAPS 16
#define PIECE	       64 /* in output pixels */

enum method {
	WEIGH,
	FOLD,
	STRETCH
};

struct axis {
	int64_t from, to; /* the source's size and the output's */
};

/* A span is the source pixels that one output pixel is made of. */
struct span {
	int first, last;
};

struct resampler {
	struct axis across, down;
	bool has_alpha;
	enum method method;
	int width; /* of the window */
	int first_column, column_count;

	int y;		  /* the output row being made */
	struct span rows; /* its source rows */
	int next_row;
	uint32_t *held[2]; /* when interpolating down: the last two rows, by parity */

	int *first, taps; /* as in struct filter */
	/* The element types depend on `method`. */
	void *weights, *sums;
};

static bool interpolates(struct axis axis)
{
	return axis.to > axis.from && axis.from > 1;
}

/*
 * Returns the centre of output pixel i, from the centre of source pixel 0. A source pixel is 2 *
 * axis.to wide.
 */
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

/* Returns the share of source pixel j, one of its span, in output pixel i. */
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

/* weight_of() in integers, for shrinking. The ends are rounded, so that the sum is exact. */
static int16_t whole_weight_of(struct axis axis, int64_t i, int64_t j)
{
	int64_t start = MAX(j * axis.to - i * axis.from, 0);
	int64_t end = MIN((j + 1) * axis.to - i * axis.from, axis.from);

	return (int16_t)(end * WHOLE_WEIGHT / axis.from - start * WHOLE_WEIGHT / axis.from);
}

static void plan_columns(struct resampler *resampler, int left)
{
	struct axis axis = resampler->across;
	uint32_t *shares = resampler->weights;
	int16_t(*wholes)[4] = resampler->weights;
	float *floats = resampler->weights;

	for (int i = 0; i < resampler->width; i++) {
		struct span span = span_of(axis, left + i);

		resampler->first[i] = span.first - resampler->first_column;
		for (int j = span.first, at = i * resampler->taps; j <= span.last; j++, at++) {
			if (resampler->method == WEIGH)
				floats[at] = weight_of(axis, left + i, j);
			else if (resampler->method == FOLD)
				wholes[at][0] = wholes[at][1] = wholes[at][2] =
					whole_weight_of(axis, left + i, j);
			else if (j == span.last)
				shares[i] = weight_to_alpha(weight_of(axis, left + i, j)) << 24;
		}
	}
}

/* The longest span decides. Shorter ones are padded with weights of 0, which change no sum. */
static int count_taps(struct axis axis)
{
	if (interpolates(axis))
		return 2;
	return (int)(axis.from / axis.to + MIN(axis.from % axis.to, 2));
}

static enum method choose_method(struct axis across, struct axis down, bool has_alpha)
{
	if (has_alpha || interpolates(across) != interpolates(down))
		return WEIGH;
	if (interpolates(across))
		return STRETCH;
	return MAX(count_taps(across), count_taps(down)) <= MAX_WHOLE_TAPS ? FOLD : WEIGH;
}

static bool allocate_buffers(struct resampler *resampler)
{
	size_t width = (size_t)resampler->width, taps = (size_t)resampler->taps;
	size_t columns = (size_t)resampler->column_count;
	bool stretches = resampler->method == STRETCH, folds = resampler->method == FOLD;

	for (int i = 0; i < 2 && interpolates(resampler->down); i++) {
		resampler->held[i] = calloc(stretches ? width : columns, sizeof(uint32_t));
		if (!resampler->held[i])
			return false;
	}
	resampler->first = calloc(width, sizeof(int));
	if (stretches) {
		resampler->weights = calloc(width, sizeof(uint32_t));
		return resampler->first && resampler->weights;
	}
	resampler->weights = calloc(width * taps, folds ? 4 * sizeof(int16_t) : sizeof(float));
	resampler->sums = calloc(columns + taps, 4 * (folds ? sizeof(int16_t) : sizeof(float)));
	return resampler->first && resampler->weights && resampler->sums;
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
		.method = choose_method(across, down, job->has_alpha),
		.width = job->window.width,
		.first_column = first,
		.column_count = last - first + 1,
		.taps = count_taps(across),
	};
	if (resampler->method == FOLD)
		resampler->taps = MAX(resampler->taps + resampler->taps % 2, 4);
	if (!allocate_buffers(resampler)) {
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
	free(resampler->first);
	free(resampler->weights);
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

int resampler_last_row(const struct resampler *resampler, int y)
{
	return span_of(resampler->down, y).last;
}

static void weigh_row(struct resampler *resampler, int number, const uint32_t *row)
{
	kernels()->weigh(resampler->sums, row, weight_of(resampler->down, resampler->y, number),
			 resampler->has_alpha, number > resampler->rows.first,
			 resampler->column_count);
}

static void fold_row(struct resampler *resampler, int number, const uint32_t *row)
{
	int16_t weight = whole_weight_of(resampler->down, resampler->y, number);

	kernels()->fold(resampler->sums, row, 0, &weight, 1, number > resampler->rows.first,
			resampler->column_count);
}

void resampler_push(struct resampler *resampler, const uint32_t *row)
{
	int number = resampler->next_row++;
	uint32_t *held = resampler->held[number & 1];

	if (resampler->method == STRETCH)
		kernels()->stretch(held, row, resampler->first, resampler->weights,
				   resampler->width);
	else if (resampler->method == FOLD)
		fold_row(resampler, number, row);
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

	if (resampler->method == STRETCH) {
		kernels()->mix(out, upper, lower,
			       weight_to_alpha(weight_of(resampler->down, resampler->y, rows.last)),
			       resampler->width);
	} else if (resampler->method == FOLD) {
		struct whole_filter filter = { resampler->first, resampler->weights,
					       resampler->taps };

		kernels()->average(out, resampler->sums, &filter, resampler->width);
	} else {
		struct filter filter = { resampler->first, resampler->weights, resampler->taps };

		if (interpolates(resampler->down)) {
			weigh_row(resampler, rows.first, upper);
			weigh_row(resampler, rows.last, lower);
		}
		kernels()->resolve(out, resampler->sums, &filter, resampler->has_alpha,
				   resampler->width);
	}
	start_row(resampler, resampler->y + 1);
}

/* Folds all the rows at once, a piece at a time, so that filtering overlaps memory latency. */
static void fold_in_pieces(struct resampler *resampler, const uint32_t *row, ptrdiff_t pitch,
			   uint32_t *out)
{
	struct whole_filter filter = { resampler->first, resampler->weights, resampler->taps };
	int rows = resampler->rows.last + 1 - resampler->rows.first;
	int16_t weights[MAX_WHOLE_TAPS], *sums = resampler->sums;

	for (int i = 0; i < rows; i++)
		weights[i] =
			whole_weight_of(resampler->down, resampler->y, resampler->rows.first + i);
	for (int x = 0, folded = 0; x < resampler->width; x += PIECE) {
		int count = MIN(PIECE, resampler->width - x);
		int end = MIN((filter.first[x + count - 1] + filter.taps + 7) & ~7,
			      resampler->column_count);
		struct whole_filter piece = filter_from(&filter, x);

		kernels()->fold(sums + 4 * folded, row + folded, pitch, weights, rows, false,
				end - folded);
		kernels()->average(out + x, sums, &piece, count);
		folded = end;
	}
	start_row(resampler, resampler->y + 1);
}

void resampler_pull_from(struct resampler *resampler, const uint32_t *rows, ptrdiff_t pitch,
			 uint32_t *out)
{
	if (resampler->method == FOLD) {
		fold_in_pieces(resampler, rows + resampler->rows.first * pitch, pitch, out);
		return;
	}
	while (resampler_wanted(resampler) != RESAMPLER_READY)
		resampler_push(resampler, rows + resampler->next_row * pitch);
	resampler_pull(resampler, out);
}
