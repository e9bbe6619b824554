/* SPDX-License-Identifier: MIT */
/* A walk transforms a path's points, and cuts its curves into pieces. */
#ifndef RASTER_PATH_WALK_H
#define RASTER_PATH_WALK_H

#include "raster/path/piece.h"
#include "raster/path/steps.h"

struct walk {
	const struct scanout_transform *transform; /* may be NULL */
	struct scanout_point nudge;		   /* added after the transform */
	double tolerance;
	/* A curve that is further than this from any canvas is followed only roughly. */
	double reach;
	/* If false, each contour is closed, and a piece has only its two ends. */
	bool for_stroke;
	/* Returns false to stop the walk. */
	bool (*add)(void *context, const struct piece *piece);
	void (*end)(void *context, bool closed); /* of a contour; may be NULL */
	void *context;
};

enum walk_result {
	WALK_DONE,
	WALK_STOPPED,
	WALK_TOO_LONG, /* over SCANOUT_PATH_MAX_POINTS */
};

enum walk_result path_walk(const struct scanout_path *path, const struct walk *walk);

#endif
