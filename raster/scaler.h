/* SPDX-License-Identifier: MIT */
/*
 * Scales a picture as its rows are decoded, to exactly the pixels of a smooth SCANOUT_BLIT_COPY.
 * Its memory depends only on the two widths.
 */
#ifndef RASTER_SCALER_H
#define RASTER_SCALER_H

#include "raster/canvas.h"

/* The picture fills `target`, which is XRGB8888 or ARGB8888 and must outlive the scaler. */
struct scaler *scaler_create(int source_width, int source_height, struct scanout_canvas *target,
			     struct scanout_error *error);

/* The next row from the top, in the target's format. Rows past the last are ignored. */
void scaler_push_row(struct scaler *scaler, const uint32_t *row);

void scaler_destroy(struct scaler *scaler);

#endif
