/* SPDX-License-Identifier: MIT */
/* Packed pixels in any channel order, as in fbdev nodes and other programs' buffers. */
#ifndef DRM_LAYOUT_H
#define DRM_LAYOUT_H

#include "raster/canvas.h"

struct channel {
	uint32_t shift, bits; /* 1 to 16 bits */
};

enum shade {
	SHADE_COLOR,
	SHADE_GRAY,    /* a byte for each pixel */
	SHADE_LIT_BIT, /* a bit for each, the lowest first, which is set for white */
	SHADE_INK_BIT, /* a bit for each, the lowest first, which is set for black */
};

/* A pixel in colour is a little-endian integer of 2, 3 or 4 bytes. */
struct layout {
	uint32_t bytes; /* 0 for a single bit */
	struct channel red, green, blue;
	enum shade shade;
};

/* Return NULL and 0 for an unknown format. */
const struct layout *layout_from_fourcc(uint32_t fourcc);
uint32_t layout_to_fourcc(const struct layout *layout);

/* Returns the number of gray levels, or 0 for colour. */
int layout_grays(const struct layout *layout);

uint32_t format_to_fourcc(enum scanout_format format);

/* Writes `part` of an opaque canvas to its place in a frame. Spare bits are set, for any alpha. */
void layout_write(const struct layout *layout, uint8_t *frame, size_t stride,
		  const struct scanout_canvas *source, struct scanout_rect part);

/* Returns a new XRGB8888 canvas with a copy of a frame. */
struct scanout_canvas *layout_read(const struct layout *layout, const uint8_t *frame, size_t stride,
				   int width, int height, struct scanout_error *error);

#endif
