/* SPDX-License-Identifier: MIT */
/* The inside of a path. All its curves are cubic, and each contour starts with a move. */
#ifndef RASTER_PATH_STEPS_H
#define RASTER_PATH_STEPS_H

#include <scanout/path.h>

#include "raster/path/point.h"

enum verb {
	VERB_MOVE,
	VERB_LINE,
	VERB_CONTROL, /* Two of these come before each VERB_CURVE. */
	VERB_CURVE,
	VERB_CLOSE, /* a line to the start of the contour */
};

struct step {
	struct scanout_point to;
	enum verb verb;
};

struct scanout_path {
	struct step *steps;
	size_t count, capacity;
	struct scanout_point start, last;
	enum scanout_error_code failure;
};

/* Returns false, with the reason, if building the path has failed. */
bool path_check(const struct scanout_path *path, struct scanout_error *error);

#endif
