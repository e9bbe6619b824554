/* SPDX-License-Identifier: MIT */
/*
 * Layout makes all that is needed to draw a glyph: a coverage mask, or for a large one a copy of
 * its outline. Drawing therefore reads no font and writes only to the canvas.
 */
#ifndef TEXT_GLYPHS_H
#define TEXT_GLYPHS_H

#include <scanout/canvas.h>

#include "text/face.h"

/* Glyphs that no text uses are dropped when the cache would grow past this. */
#define GLYPH_CACHE_BYTES (2 << 20)
#define GLYPH_BUCKET_BITS 11
/* The number of horizontal subpixel positions. */
#define PHASES 4

struct glyph {
	struct face *face;
	struct style style;
	uint16_t index;
	uint8_t phase;
};

struct cached_glyph {
	struct cached_glyph *next;
	uint64_t face_serial, variant;
	size_t users, bytes;
	struct scanout_rect ink; /* the pixels touched when the pen is at (0, 0) */
	uint8_t *mask;
	struct scanout_canvas *picture; /* replaces the mask in a colour glyph */
	FT_Outline outline;		/* empty unless there is no mask */
	bool hard;
};

/* Starts zeroed, except for `library`. */
struct glyph_cache {
	FT_Library library;
	struct cached_glyph *buckets[1 << GLYPH_BUCKET_BITS];
	size_t bytes, idle_bytes;
};

/* Returns a reference to the glyph, which is valid until glyph_release(). */
struct cached_glyph *glyph_use(struct glyph_cache *cache, const struct glyph *glyph,
			       struct scanout_error *error);
void glyph_release(struct glyph_cache *cache, struct cached_glyph *cached);

/* Frees every glyph that is not in use. */
void glyph_cache_empty(struct glyph_cache *cache);

/* The caller moves the glyph's `ink` to its place on the canvas. */
void glyph_draw(const struct glyph_cache *cache, const struct cached_glyph *cached,
		struct scanout_canvas *canvas, struct scanout_rect ink, struct scanout_color color);

#endif
