/* SPDX-License-Identifier: MIT */
/* A path with its options, filled or stroked, as a figure. */
#ifndef RASTER_PATH_TRACE_H
#define RASTER_PATH_TRACE_H

#include "raster/path/figure.h"
#include "raster/path/steps.h"

/* A hard stroke moves by this, so that its sides pass through no centre and its width is exact. */
#define HARD_NUDGE ((struct scanout_point){ 0x1p-10, 0x1p-11 })

struct path_shape {
	const struct scanout_path *path;
	const struct scanout_path_options *options;
	bool stroked;
	struct scanout_error *error; /* also set when tracing fails */
	size_t *dashes;		     /* optional: receives the count of dashes, visible or not */
};

/* The figure keeps the pointer. Returns false for a failed path or bad options. */
bool path_figure(struct figure *figure, struct path_shape *shape);

#endif
