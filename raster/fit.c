// SPDX-License-Identifier: MIT
/* scanout_fit_rect(): scales and centres a picture in a box. */
#include <scanout/blit.h>

#include "raster/rect.h"

/* Returns side * to / from, rounded, and at least 1. */
static int scale_side(int side, int to, int from)
{
	return (int)CLAMP(((int64_t)side * to + from / 2) / from, 1, INT_MAX);
}

/* An odd pixel of margin goes after the picture, and one of overhang before it. */
static int centre(int start, int room, int size)
{
	return (int)CLAMP(start + (((int64_t)room - size) >> 1), INT_MIN, INT_MAX);
}

struct scanout_rect scanout_fit_rect(int width, int height, struct scanout_rect box,
				     enum scanout_fit fit)
{
	bool wider = (int64_t)width * box.height > (int64_t)height * box.width;
	bool fits = width <= box.width && height <= box.height;

	if (width <= 0 || height <= 0 || rect_is_empty(box))
		return (struct scanout_rect){ box.x, box.y, 0, 0 };
	if (fit == SCANOUT_FIT_FILL)
		return box;
	if (fit != SCANOUT_FIT_NONE && !(fit == SCANOUT_FIT_SCALE_DOWN && fits)) {
		if (wider != (fit == SCANOUT_FIT_COVER)) {
			height = scale_side(height, box.width, width);
			width = box.width;
		} else {
			width = scale_side(width, box.height, height);
			height = box.height;
		}
	}
	return (struct scanout_rect){ centre(box.x, box.width, width),
				      centre(box.y, box.height, height), width, height };
}
