/* SPDX-License-Identifier: MIT */
/* Renders a character into exactly one cell, whatever the widths of the font. */
#ifndef SCENE_TERMINAL_CELL_GLYPH_H
#define SCENE_TERMINAL_CELL_GLYPH_H

#include <scanout/cell.h>

#include "scene/typeface.h"

/* A style beside the public ones: the cell shows the second half of a wide character. */
#define CELL_RIGHT_HALF (1U << 16)

/* In pixels. */
struct cell_metrics {
	int width, height;
	int size;     /* of the em */
	int baseline; /* from the top of the cell */
	bool hard_edges;
};

/* All that decides a glyph's shape. Keys are compared whole, so they have no padding. */
struct cell_key {
	uint32_t codes[3];
	uint32_t style;
};

struct cell_glyph {
	struct cell_key key;
	struct cell_glyph *next; /* in its font's bucket */
	size_t users, bytes;

	struct scanout_rect ink;	/* within the cell */
	struct scanout_canvas *picture; /* of the whole cell, for a colour emoji; else NULL */
	uint8_t mask[];			/* of the ink */
};

struct cell_glyph *cell_glyph_create(const struct cell_key *key, const struct cell_metrics *metrics,
				     const struct typeface *typeface, struct scanout_error *error);
void cell_glyph_destroy(struct cell_glyph *glyph);

/* (x, y) is the top left corner of the cell. */
void cell_glyph_draw(const struct cell_glyph *glyph, struct scanout_canvas *canvas, int x, int y,
		     struct scanout_color color);

#endif
