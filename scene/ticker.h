/* SPDX-License-Identifier: MIT */
/* A ticker is a line of text that is wider than its box, and scrolls through it in a loop. */
#ifndef SCENE_TICKER_H
#define SCENE_TICKER_H

#include <scanout/text.h>

#include "scene/args.h"
#include "scene/assets.h"

/* A zeroed ticker stands still. */
struct ticker {
	/* When the text first showed. It is cached by text, so a new layout keeps its position. */
	struct asset *start;
	double speed; /* pixels a second */
	int home;     /* initial offset from the left of the box */
	int period;   /* distance to the next copy; negative for right-to-left text */
	int offset;   /* current offset from the left of the box */
};

double ticker_usual_speed(double text_size);

/* The text is the statement's first argument. The caller releases `start`. */
bool ticker_start(struct ticker *ticker, struct args *args, struct scanout_text_metrics text,
		  int width, double speed);

/* Advances to the view's time. Returns the time of the next step. */
int64_t ticker_advance(struct ticker *ticker, const struct assets *assets);

#endif
