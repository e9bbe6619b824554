/* SPDX-License-Identifier: MIT */
/* How the picture on screen is zoomed, panned and turned. Its file is never touched. */
#ifndef CLI_SOURCES_FRAMING_H
#define CLI_SOURCES_FRAMING_H

#include <scanout/scanout.h>

struct framing {
	int picture_width, picture_height;
	int screen_width, screen_height;
	enum scanout_fit fit;
	double zoom; /* 0 while `fit` decides */
	int x, y;    /* of the picture's centre, from the screen's */
	int turns;   /* quarters, clockwise */
};

void framing_set_screen(struct framing *framing, const struct scanout_output *output);

/* Returns the scale on screen, whether `zoom` or `fit` sets it. */
double framing_scale(const struct framing *framing);

void framing_fit(struct framing *framing, enum scanout_fit fit);
/* Zooms about the centre of the screen. */
void framing_zoom(struct framing *framing, double zoom);
void framing_turn(struct framing *framing, int turns);
/* Pans, stopping at the edge. Returns false if the picture fits the screen on that axis. */
bool framing_pan(struct framing *framing, int right, int down);

/* Sets the variables of a slide's scene. */
bool framing_apply(const struct framing *framing, struct scanout_slide *slide,
		   struct scanout_error *error);

#endif
