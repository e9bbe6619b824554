/* SPDX-License-Identifier: MIT */
/*
 * A ticker is a line of text that is wider than its box, and so moves through it, round and round.
 */
#ifndef SCENE_TICKER_H
#define SCENE_TICKER_H

#include <scanout/text.h>

#include "scene/args.h"
#include "scene/assets.h"

/* All zero stands still. */
struct ticker {
	/* This holds the time at which its words first showed, so that the same words keep their
	 * place. */
	struct asset *start;
	double speed; /* This is in pixels a second. */
	int home;     /* The text starts this far from the left of its box. */
	int period;   /* Its next copy is this far to the right, which is negative if it reads from
			 there. */
	int offset;   /* It is now this far from the left of its box. */
};

double ticker_usual_speed(double text_size);

/* The words are the statement's first. The caller releases `start`. */
bool ticker_start(struct ticker *ticker, struct args *args, struct scanout_text_metrics text,
		  int width, double speed);

/* This brings it up to the view's time, and gives the time of its next step. */
int64_t ticker_advance(struct ticker *ticker, const struct assets *assets);

#endif
