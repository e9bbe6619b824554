// SPDX-License-Identifier: MIT
/* Streams rows through a filter, and turns them in strips. */
#include "raster/scaler.h"

#include <stdlib.h>

#include "raster/compose.h"
#include "raster/resampler.h"

/* Turned, this many rows make a cache line of each column. */
#define STRIP_ROWS (CACHE_LINE / 4)

struct scaler {
	struct scaling job;
	struct scanout_canvas target;
	struct resampler *resampler; /* Only the smooth filter has one. */
	int *columns;		     /* for the nearest filter, as is `gathered` */
	uint32_t *gathered;
	struct scanout_canvas *strip; /* Rows wait here to be turned, if they need to be. */
	int first_column, rows_out;
};

struct scanout_rect rect_orient(struct scanout_rect rect, int width, int height,
				struct orientation orientation)
{
	if (orientation.flip & SCANOUT_FLIP_HORIZONTAL)
		rect.x = width - rect.x - rect.width;
	if (orientation.flip & SCANOUT_FLIP_VERTICAL)
		rect.y = height - rect.y - rect.height;
	return rect_rotate(rect, width, height, orientation.rotation);
}

enum scanout_flip reversed_axes(struct orientation first, struct orientation second)
{
	struct scanout_rect corner = { 0, 0, 1, 1 };
	bool swaps = rotation_swaps_sides(first.rotation) != rotation_swaps_sides(second.rotation);

	corner = rect_orient(rect_orient(corner, 2, 2, first), 2, 2, second);
	return ((swaps ? corner.y : corner.x) ? SCANOUT_FLIP_HORIZONTAL : 0) |
	       ((swaps ? corner.x : corner.y) ? SCANOUT_FLIP_VERTICAL : 0);
}

static int nearest_index(int i, int from, int to, bool reversed)
{
	return reversed ? from - 1 - nearest_source(to - 1 - i, from, to)
			: nearest_source(i, from, to);
}

static bool start_nearest(struct scaler *scaler)
{
	const struct scaling *job = &scaler->job;

	scaler->first_column = 0;
	scaler->columns = calloc((size_t)job->window.width, sizeof(*scaler->columns));
	scaler->gathered = calloc((size_t)job->window.width, sizeof(*scaler->gathered));
	for (int x = 0; scaler->columns && x < job->window.width; x++)
		scaler->columns[x] = nearest_index(job->window.x + x, job->source_width, job->width,
						   job->reversed & SCANOUT_FLIP_HORIZONTAL);
	return scaler->columns && scaler->gathered;
}

static bool start_smooth(struct scaler *scaler)
{
	const struct scaling *job = &scaler->job;
	struct resampling resampling = {
		job->source_width, job->source_height,
		job->width,	   job->height,
		job->window,	   scaler->target.format == SCANOUT_FORMAT_ARGB8888
	};
	int column_count;

	scaler->resampler = resampler_create(&resampling);
	if (scaler->resampler)
		resampler_columns(scaler->resampler, &scaler->first_column, &column_count);
	return scaler->resampler;
}

struct scaler *scaler_create(const struct scaling *job, const struct scanout_canvas *target)
{
	bool scales = job->source_width != job->width || job->source_height != job->height;
	bool turns = job->orientation.flip || job->orientation.rotation;
	struct scaler *scaler = malloc(sizeof(*scaler));

	if (!scaler)
		return NULL;
	*scaler = (struct scaler){
		.job = *job,
		.target =
			canvas_over(target->pixels, target->bounds, target->stride, target->format),
		.first_column = job->window.x,
	};
	if (turns)
		scaler->strip =
			scanout_canvas_create(job->window.width, STRIP_ROWS, target->format, NULL);
	if ((scales && !(job->filter == SCANOUT_FILTER_NEAREST ? start_nearest(scaler)
							       : start_smooth(scaler))) ||
	    (turns && !scaler->strip)) {
		scaler_destroy(scaler);
		return NULL;
	}
	return scaler;
}

void scaler_destroy(struct scaler *scaler)
{
	if (!scaler)
		return;
	resampler_destroy(scaler->resampler);
	scanout_canvas_destroy(scaler->strip);
	free(scaler->columns);
	free(scaler->gathered);
	free(scaler);
}

int scaler_wanted(const struct scaler *scaler)
{
	const struct scaling *job = &scaler->job;
	int y = job->window.y + scaler->rows_out;

	if (scaler->rows_out == job->window.height)
		return SCALER_DONE;
	if (scaler->columns)
		return nearest_index(y, job->source_height, job->height,
				     job->reversed & SCANOUT_FLIP_VERTICAL);
	return scaler->resampler ? resampler_wanted(scaler->resampler) : y;
}

int scaler_last_wanted(const struct scaler *scaler)
{
	int y = scaler->job.window.y + scaler->job.window.height - 1;

	return scaler->resampler ? resampler_last_row(scaler->resampler, y) : y;
}

static void turn_strip(struct scaler *scaler, int rows)
{
	const struct scaling *job = &scaler->job;
	struct scanout_rect part = { 0, scaler->rows_out - rows, job->window.width, rows };
	struct scanout_blit_options options = { .mode = SCANOUT_BLIT_COPY,
						.crop = { 0, 0, part.width, rows },
						.flip = job->orientation.flip,
						.rotation = job->orientation.rotation };

	part = rect_orient(part, job->window.width, job->window.height, job->orientation);
	scanout_blit(&scaler->target, scaler->strip, scaler->target.bounds.x + part.x,
		     scaler->target.bounds.y + part.y, &options, NULL);
}

/* The next row of the window is the resampler's, or else `row`. */
static void make_row(struct scaler *scaler, const uint32_t *row)
{
	struct scanout_canvas *canvas = scaler->strip ? scaler->strip : &scaler->target;
	int index = scaler->strip ? scaler->rows_out % STRIP_ROWS : scaler->rows_out;
	int x = canvas->bounds.x, y = canvas->bounds.y + index;
	struct composer composer = {
		.canvas = canvas,
		.rule = canvas->format == SCANOUT_FORMAT_ARGB8888 ? COMPOSE_REPLACE
								  : COMPOSE_OPAQUE,
		.opacity = OPACITY_FULL,
	};

	if (scaler->resampler)
		resampler_pull(scaler->resampler, canvas_at(canvas, x, y));
	else
		compose_row(&composer, x, y, row, canvas->bounds.width);
	if (scaler->job.finish_row)
		scaler->job.finish_row(scaler->job.context, canvas_at(canvas, x, y),
				       canvas->bounds.width);
	scaler->rows_out++;
	if (scaler->strip &&
	    (index == STRIP_ROWS - 1 || scaler->rows_out == scaler->job.window.height))
		turn_strip(scaler, index + 1);
}

void scaler_push_row(struct scaler *scaler, int y, const uint32_t *row)
{
	row += scaler->first_column;
	if (scaler->columns && scaler_wanted(scaler) == y) {
		kernels()->gather(scaler->gathered, row, scaler->columns, scaler->job.window.width);
		row = scaler->gathered;
	}
	while (scaler_wanted(scaler) == y) {
		if (!scaler->resampler) {
			make_row(scaler, row);
			continue;
		}
		resampler_push(scaler->resampler, row);
		while (scaler->rows_out < scaler->job.window.height &&
		       resampler_wanted(scaler->resampler) == RESAMPLER_READY)
			make_row(scaler, NULL);
	}
}
