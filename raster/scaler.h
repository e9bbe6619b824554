/* SPDX-License-Identifier: MIT */
/*
 * The scaler scales a picture as its rows are decoded, to exactly the pixels of a
 * SCANOUT_BLIT_COPY, and then flips and turns it. Its memory depends only on the two widths.
 */
#ifndef RASTER_SCALER_H
#define RASTER_SCALER_H

#include <scanout/blit.h>

#include "raster/canvas.h"

struct orientation {
	enum scanout_flip flip; /* The flip comes first. */
	enum scanout_rotation rotation;
};

/*
 * Returns where `rect`, a part of a width x height picture, lies once that picture is flipped and
 * turned.
 */
struct scanout_rect rect_orient(struct scanout_rect rect, int width, int height,
				struct orientation orientation);

/* Returns which axes of a picture run backwards once it has had both orientations. */
enum scanout_flip reversed_axes(struct orientation first, struct orientation second);

struct scaling {
	int source_width, source_height;
	int width, height;
	struct scanout_rect window; /* Only this part of width x height is made. */
	struct orientation orientation;
	enum scanout_filter filter;
	/* The nearest filter rounds towards the start, so it counts these axes from their end. */
	enum scanout_flip reversed;
	/* Optional. May change each finished row before it is turned. */
	void (*finish_row)(void *context, uint32_t *row, int width);
	void *context;
};

#define SCALER_DONE (-1)

/* The turned window fills `target`, XRGB8888 or ARGB8888. Returns NULL if out of memory. */
struct scaler *scaler_create(const struct scaling *job, const struct scanout_canvas *target);
void scaler_destroy(struct scaler *scaler);

/* Returns the next source row that is needed, or SCALER_DONE. The numbers never decrease. */
int scaler_wanted(const struct scaler *scaler);

/* Returns the last source row that the smooth filter needs. */
int scaler_last_wanted(const struct scaler *scaler);

/* Takes a whole source row in the target's format. Ignores a row that is not wanted. */
void scaler_push_row(struct scaler *scaler, int y, const uint32_t *row);

#endif
