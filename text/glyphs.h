/* SPDX-License-Identifier: MIT */
/* Glyphs as coverage masks, in a cache of bounded size. */
#ifndef TEXT_GLYPHS_H
#define TEXT_GLYPHS_H

#include <scanout/canvas.h>

#include "text/face.h"

#define GLYPH_CACHE_BYTES (2 << 20)
#define GLYPH_BUCKET_BITS 11
/* Places for a glyph within one pixel, from left to right. */
#define PHASES 4

/* A glyph that is too large to keep is drawn through a tile of this size. */
#define TILE_WIDTH  512
#define TILE_HEIGHT 64

struct glyph {
	struct face *face;
	int size;
	uint16_t index;
	uint8_t phase;
};

/* It starts as all zero. */
struct glyph_cache {
	struct cached_glyph *buckets[1 << GLYPH_BUCKET_BITS];
	size_t bytes;
	uint8_t tile[TILE_HEIGHT * TILE_WIDTH];
};

void glyph_cache_empty(struct glyph_cache *cache);

/* The pixels that it touches, when the pen is at (0, 0). */
struct scanout_rect glyph_ink(struct glyph_cache *cache, const struct glyph *glyph);

/* `ink` is glyph_ink(), moved to its place on the canvas. */
void glyph_draw(struct glyph_cache *cache, const struct glyph *glyph, struct scanout_canvas *canvas,
		struct scanout_rect ink, struct scanout_color color);

#endif
