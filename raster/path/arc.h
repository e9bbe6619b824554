/* SPDX-License-Identifier: MIT */
/* Traces circular arcs into edges, and skips the parts outside the window. */
#ifndef RASTER_PATH_ARC_H
#define RASTER_PATH_ARC_H

#include "raster/path/edges.h"

#define MAX_HALVINGS 30

/* How to cut arcs of one radius and one angle. */
struct bend {
	double radius;
	/* The corners between the ends lie this far out, so that the chords hold the arc's area. */
	double corner_radius;
	int halvings;
	/* The sum of two ends, times this, is the unit vector between them. */
	double scales[MAX_HALVINGS];
};

/* The angle is at most a quarter turn, and is given by its cosine. */
void bend_init(struct bend *bend, double radius, double cosine, double tolerance);

/* Continues from the pen through the corners between two unit vectors, and stops short of `to`. */
void arc_between(struct edges *edges, const struct bend *bend, struct scanout_point middle,
		 struct scanout_point from, struct scanout_point to);

/* The angle is as for clock_hand(), and within a few turns of 0. */
struct scanout_point arc_point(struct scanout_point middle, double radius, double degrees);

/*
 * Continues from the pen to the circle, and along it between two such angles. `quarter` is a bend
 * of a quarter turn. The corners are at fixed angles, so moving one end changes only the edges that
 * it passes.
 */
void arc_trace(struct edges *edges, const struct bend *quarter, struct scanout_point middle,
	       double from, double to);

#endif
