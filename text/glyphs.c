// SPDX-License-Identifier: MIT
#include "text/glyphs.h"

#include <stdlib.h>
#include <string.h>

#include FT_OUTLINE_H

#include <scanout/draw.h>

#include "raster/canvas.h"

/* In FreeType's 1/64 pixel. Only a damaged glyph reaches further from the pen. */
#define FARTHEST (65536 * 64L)

struct cached_glyph {
	struct cached_glyph *next;
	uint64_t face_serial, variant;
	struct scanout_rect ink;
	uint8_t *mask; /* made when it is first drawn */
};

void glyph_cache_empty(struct glyph_cache *cache)
{
	for (size_t i = 0; i < ARRAY_SIZE(cache->buckets); i++)
		while (cache->buckets[i]) {
			struct cached_glyph *cached = cache->buckets[i];

			cache->buckets[i] = cached->next;
			free(cached->mask);
			free(cached);
		}
	cache->bytes = 0;
}

/* Leaves the outline with the top left corner of its ink at (0, 0). Its y grows upwards. */
static FT_Outline *load(const struct glyph *glyph, struct scanout_rect *ink)
{
	FT_Outline *outline = face_outline(glyph->face, glyph->index, glyph->size);
	FT_Pos shift = glyph->phase * 64 / PHASES, left, top;
	FT_BBox box;

	*ink = (struct scanout_rect){ 0 };
	if (!outline || !outline->n_points)
		return NULL;
	FT_Outline_Get_CBox(outline, &box);
	if (MIN(box.xMin, box.yMin) < -FARTHEST || MAX(box.xMax, box.yMax) > FARTHEST)
		return NULL;
	left = (box.xMin + shift) >> 6;
	top = (box.yMax + 63) >> 6;
	*ink = (struct scanout_rect){ (int)left, (int)-top,
				      (int)(((box.xMax + shift + 63) >> 6) - left),
				      (int)(top - (box.yMin >> 6)) };
	FT_Outline_Translate(outline, shift - left * 64, -top * 64);
	return outline;
}

struct target {
	uint8_t *mask;
	struct scanout_rect part;
};

static void store_spans(int y, int count, const FT_Span *spans, void *context)
{
	const struct target *target = context;
	uint8_t *row = target->mask + (-1 - y - target->part.y) * target->part.width;

	/* A span's x has only 16 bits, which is enough for the difference. */
	for (int i = 0; i < count; i++)
		memset(row + (uint16_t)(spans[i].x - target->part.x), spans[i].coverage,
		       spans[i].len);
}

/*
 * Fills in a cleared mask of one part of the ink. The outline is clipped and not moved, as
 * FreeType's rounding depends on where it is.
 */
static void rasterise(const struct glyph *glyph, FT_Outline *outline, struct scanout_rect part,
		      uint8_t *mask)
{
	FT_Raster_Params how = {
		.flags = FT_RASTER_FLAG_AA | FT_RASTER_FLAG_DIRECT | FT_RASTER_FLAG_CLIP,
		.gray_spans = store_spans,
		.user = &(struct target){ mask, part },
		.clip_box = { part.x, -part.y - part.height, part.x + part.width, -part.y },
	};

	FT_Outline_Render(glyph->face->outlines->glyph->library, outline, &how);
}

/* NULL if memory is short, which only makes things slower. */
static struct cached_glyph *look_up(struct glyph_cache *cache, const struct glyph *glyph)
{
	uint64_t variant = ((uint64_t)glyph->size << 16 | glyph->index) * PHASES + glyph->phase;
	uint64_t serial = glyph->face->serial;
	uint64_t hash = (variant ^ serial << 44) * 0x9e3779b97f4a7c15;
	struct cached_glyph **bucket = &cache->buckets[hash >> (64 - GLYPH_BUCKET_BITS)], *cached;

	/* Starting afresh is rare and soon made good, and a hit then has no list to keep up. */
	if (cache->bytes > GLYPH_CACHE_BYTES - sizeof(*cached) - TILE_WIDTH * TILE_WIDTH)
		glyph_cache_empty(cache);
	for (cached = *bucket; cached; cached = cached->next)
		if (cached->variant == variant && cached->face_serial == serial)
			return cached;

	cached = malloc(sizeof(*cached));
	if (!cached)
		return NULL;
	*cached =
		(struct cached_glyph){ .next = *bucket, .face_serial = serial, .variant = variant };
	load(glyph, &cached->ink);
	cache->bytes += sizeof(*cached);
	return *bucket = cached;
}

struct scanout_rect glyph_ink(struct glyph_cache *cache, const struct glyph *glyph)
{
	const struct cached_glyph *cached = look_up(cache, glyph);
	struct scanout_rect ink;

	if (cached)
		return cached->ink;
	load(glyph, &ink);
	return ink;
}

/* Rows of whole vectors are quicker to draw than shorter ones with a tail. */
static int padded(int width)
{
	return (width + 7) & ~7;
}

static const uint8_t *cached_mask(struct glyph_cache *cache, const struct glyph *glyph, int width,
				  int height)
{
	struct cached_glyph *cached = look_up(cache, glyph);
	size_t bytes = (size_t)padded(width) * (size_t)height;
	struct scanout_rect ink;
	FT_Outline *outline;

	/* The font's file may have been overwritten since the text was laid out. */
	if (!cached || cached->ink.width != width || cached->ink.height != height)
		return NULL;
	if (cached->mask)
		return cached->mask;
	outline = load(glyph, &ink);
	cached->mask = outline ? calloc(1, bytes) : NULL;
	if (!cached->mask)
		return NULL;
	cache->bytes += bytes;
	rasterise(glyph, outline, (struct scanout_rect){ 0, 0, padded(width), height },
		  cached->mask);
	return cached->mask;
}

static void draw_in_tiles(uint8_t *mask, const struct glyph *glyph, struct scanout_canvas *canvas,
			  struct scanout_rect ink, struct scanout_color color)
{
	struct scanout_rect visible = rect_intersect(ink, canvas->clip), unplaced;
	FT_Outline *outline = load(glyph, &unplaced);

	for (int y = visible.y; outline && y < rect_bottom(visible); y += TILE_HEIGHT)
		for (int x = visible.x; x < rect_right(visible); x += TILE_WIDTH) {
			struct scanout_rect tile = rect_intersect(
				(struct scanout_rect){ x, y, TILE_WIDTH, TILE_HEIGHT }, visible);
			struct scanout_rect part = { x - ink.x, y - ink.y, tile.width,
						     tile.height };

			memset(mask, 0, (size_t)rect_area(tile));
			rasterise(glyph, outline, part, mask);
			scanout_fill_mask(canvas, tile, mask, tile.width, color);
		}
}

void glyph_draw(struct glyph_cache *cache, const struct glyph *glyph, struct scanout_canvas *canvas,
		struct scanout_rect ink, struct scanout_color color)
{
	const uint8_t *mask = NULL;

	if (ink.width <= TILE_WIDTH && ink.height <= TILE_WIDTH)
		mask = cached_mask(cache, glyph, ink.width, ink.height);
	if (mask) {
		ink.width = padded(ink.width);
		scanout_fill_mask(canvas, ink, mask, ink.width, color);
	} else {
		draw_in_tiles(cache->tile, glyph, canvas, ink, color);
	}
}
