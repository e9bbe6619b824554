/* SPDX-License-Identifier: MIT */
/* Drawing one canvas onto another. */
#ifndef SCANOUT_BLIT_H
#define SCANOUT_BLIT_H

#include <scanout/canvas.h>

/*
 * With source pixel s, its alpha a, destination d and opacity o, all from 0 to 1. Results are
 * within 1 of the formula per channel, and exact where a * o is 0 or 1. Onto ARGB8888, blending
 * is Porter-Duff over and a copy keeps a. Onto RGB565 the result is dithered; a colour that the
 * format can hold stays as it is.
 */
enum scanout_blit_mode {
	SCANOUT_BLIT_BLEND,    /* d + (s - d) * a * o */
	SCANOUT_BLIT_CONSTANT, /* d + (s - d) * o */
	SCANOUT_BLIT_COPY,     /* s */
};

enum scanout_filter {
	/*
	 * Interpolates to enlarge, and averages the covered area to shrink, to within 2 per
	 * channel. Pixels are weighted by alpha where the mode uses it, and dropped ones leave soft
	 * edges.
	 */
	SCANOUT_FILTER_SMOOTH,
	/* Column x shows source column floor(x * source width / width), and rows likewise. */
	SCANOUT_FILTER_NEAREST,
};

enum scanout_flip {
	SCANOUT_FLIP_NONE,
	SCANOUT_FLIP_HORIZONTAL,
	SCANOUT_FLIP_VERTICAL,
	SCANOUT_FLIP_BOTH,
};

/* The source is tested, cropped, flipped, rotated and scaled, in that order. */
struct scanout_blit_options {
	enum scanout_blit_mode mode;
	double transparency; /* 1 - opacity, so that 0 is the usual case */

	struct scanout_color key; /* drops pixels of this RGB; there is no key while key.a is 0 */
	int alpha_min;		  /* drops pixels whose alpha is under this */
	int alpha_below;	  /* unless 0, drops pixels whose alpha is not under this */

	struct scanout_rect crop; /* clipped to the source; all zero is the whole of it */
	enum scanout_flip flip;
	enum scanout_rotation rotation;
	int width, height; /* the size on the canvas; 0 leaves that side unscaled */
	enum scanout_filter filter;

	uint64_t reserved[6];
};

/*
 * Draws `image` with its top left corner at (x, y). Only the part that shows costs time or memory.
 * The two canvases may share memory, at the price of a copy of the crop. It fails, having drawn
 * nothing, only on an invalid option or for want of memory.
 */
SCANOUT_API bool scanout_blit(struct scanout_canvas *canvas, const struct scanout_canvas *image,
			      int x, int y, const struct scanout_blit_options *options,
			      struct scanout_error *error);

/*
 * Creates a sprite, for a picture that is drawn many times. Does the blit once, onto a clear
 * ARGB8888 canvas of its size, and notes which parts stayed clear. A blend of the result then never
 * reads those parts. A sprite that is over 128 pixels wide keeps a second, packed copy of the rest.
 *
 * Free the sprite with scanout_canvas_destroy(). It cannot be drawn on or flipped, and its pixels
 * must not be written.
 */
SCANOUT_API struct scanout_canvas *scanout_sprite_create(const struct scanout_canvas *image,
							 const struct scanout_blit_options *options,
							 struct scanout_error *error);

/* How a picture is sized for a box. All but the first keep its proportions. */
enum scanout_fit {
	SCANOUT_FIT_FILL,	/* the box exactly */
	SCANOUT_FIT_CONTAIN,	/* the largest that fits inside */
	SCANOUT_FIT_COVER,	/* the smallest that leaves no gap */
	SCANOUT_FIT_SCALE_DOWN, /* as CONTAIN, but never enlarged */
	SCANOUT_FIT_NONE,	/* its own size */
};

/*
 * Returns where a picture of this size goes, centred on `box`. It overhangs under SCANOUT_FIT_COVER
 * and SCANOUT_FIT_NONE.
 */
SCANOUT_API struct scanout_rect scanout_fit_rect(int width, int height, struct scanout_rect box,
						 enum scanout_fit fit);

#endif
