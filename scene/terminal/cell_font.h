/* SPDX-License-Identifier: MIT */
/* A typeface at the size that a terminal asks for, with a cache of its cells' glyphs. */
#ifndef SCENE_TERMINAL_CELL_FONT_H
#define SCENE_TERMINAL_CELL_FONT_H

#include "scene/terminal/cell_glyph.h"

#define MAX_CELL_SIDE	  2048 /* pixels */
#define CELL_FONT_BUCKETS 1024

/* In pixels. A side that is 0 follows the font, and a size of 0 is the largest that fits. */
struct cell_request {
	int width, height, size;
	int hard_edges;
};

struct cell_font {
	struct cell_metrics metrics;
	struct cell_glyph *buckets[CELL_FONT_BUCKETS];
	size_t bytes, next_sweep_bytes;
};

/* Returns a use of an asset whose object is a struct cell_font. */
struct asset *cell_font_use(struct assets *assets, const struct typeface *typeface,
			    struct cell_request request, struct scanout_error *error);

/* The typeface must be the one that the font was made from. */
struct cell_glyph *cell_font_use_glyph(struct cell_font *font, const struct cell_key *key,
				       const struct typeface *typeface,
				       struct scanout_error *error);

static inline void cell_glyph_release(struct cell_glyph *glyph)
{
	if (glyph)
		glyph->users--;
}

#endif
