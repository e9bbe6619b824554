// SPDX-License-Identifier: MIT
#include "raster/scaler.h"

#include <stdlib.h>

#include "raster/compose.h"
#include "raster/error.h"
#include "raster/resampler.h"

struct scaler {
	struct scanout_canvas *target;
	struct resampler *resampler; /* NULL when the size stays */
	int rows_in, rows_out;
};

struct scaler *scaler_create(int source_width, int source_height, struct scanout_canvas *target,
			     struct scanout_error *error)
{
	int width = target->bounds.width, height = target->bounds.height;
	struct resampling job = {
		source_width, source_height,	       width,
		height,	      { 0, 0, width, height }, target->format == SCANOUT_FORMAT_ARGB8888
	};
	bool scales = source_width != width || source_height != height;
	struct scaler *scaler;

	if (!canvas_check_size(source_width, source_height, error))
		return NULL;
	if (target->format == SCANOUT_FORMAT_RGB565) {
		error_set(error, SCANOUT_ERROR_INVALID, "rows cannot be scaled into RGB565");
		return NULL;
	}
	scaler = malloc(sizeof(*scaler));
	if (scaler)
		*scaler = (struct scaler){ .target = target,
					   .resampler = scales ? resampler_create(&job) : NULL };
	if (!scaler || (scales && !scaler->resampler)) {
		free(scaler);
		fail_memory(error);
		return NULL;
	}
	return scaler;
}

static void copy_row(struct scanout_canvas *target, int y, const uint32_t *row)
{
	struct composer composer = {
		.canvas = target,
		.rule = target->format == SCANOUT_FORMAT_ARGB8888 ? COMPOSE_REPLACE
								  : COMPOSE_OPAQUE,
		.opacity = OPACITY_FULL,
	};

	compose_row(&composer, target->bounds.x, y, row, target->bounds.width);
}

void scaler_push_row(struct scaler *scaler, const uint32_t *row)
{
	struct scanout_rect bounds = scaler->target->bounds;

	if (!scaler->resampler) {
		if (scaler->rows_out < bounds.height)
			copy_row(scaler->target, bounds.y + scaler->rows_out++, row);
		return;
	}
	while (scaler->rows_out < bounds.height) {
		int wanted = resampler_wanted(scaler->resampler);

		if (wanted == RESAMPLER_READY)
			resampler_pull(scaler->resampler, canvas_at(scaler->target, bounds.x,
								    bounds.y + scaler->rows_out++));
		else if (wanted == scaler->rows_in)
			resampler_push(scaler->resampler, row);
		else
			break;
	}
	scaler->rows_in++;
}

void scaler_destroy(struct scaler *scaler)
{
	if (scaler)
		resampler_destroy(scaler->resampler);
	free(scaler);
}
