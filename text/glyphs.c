// SPDX-License-Identifier: MIT
/* The glyph cache: rasterises glyphs with FreeType, and draws them. */
#include "text/glyphs.h"

#include <stdlib.h>
#include <string.h>

#include FT_BITMAP_H
#include FT_OUTLINE_H

#include <scanout/blit.h>
#include <scanout/draw.h>

#include "base/error.h"
#include "raster/canvas.h"
#include "text/emoji.h"
#include "text/hinting.h"

/* In FreeType's 1/64 pixel. Only a damaged glyph reaches further from the pen. */
#define MAX_OUTLINE_REACH (65536 * 64L)

/* A glyph with no mask is drawn through a tile of this size. A wider or taller one gets none. */
#define TILE_WIDTH  512
#define TILE_HEIGHT 64
/* A larger glyph gets its hard edges from a threshold, so that it too can do without a mask. */
#define MAX_MONOCHROME 128
/* Once the cache holds this much, new glyphs get no mask, since an outline is far smaller. */
#define MAX_MASKED_BYTES (8 << 20)
#define MAX_GLYPHS_MIB	 128

static void destroy(struct glyph_cache *cache, struct cached_glyph *cached)
{
	FT_Outline_Done(cache->library, &cached->outline);
	scanout_canvas_destroy(cached->picture);
	free(cached->mask);
	free(cached);
}

void glyph_cache_empty(struct glyph_cache *cache)
{
	for (size_t i = 0; i < ARRAY_SIZE(cache->buckets); i++)
		for (struct cached_glyph **link = &cache->buckets[i], *cached; (cached = *link);) {
			if (cached->users) {
				link = &cached->next;
			} else {
				*link = cached->next;
				destroy(cache, cached);
			}
		}
	cache->bytes -= cache->idle_bytes;
	cache->idle_bytes = 0;
}

/* Emptying visits every glyph, so it waits until it would free a good share of them. */
static void make_room(struct glyph_cache *cache, size_t bytes)
{
	if (cache->bytes + bytes > GLYPH_CACHE_BYTES && cache->idle_bytes > cache->bytes / 8)
		glyph_cache_empty(cache);
}

/* Leaves the outline with the top left corner of its ink at (0, 0). Its y grows upwards. */
static FT_Outline *place_outline(FT_GlyphSlot slot, int phase, struct scanout_rect *ink)
{
	FT_Outline *outline = &slot->outline;
	FT_Pos shift = phase * 64 / PHASES, left, top;
	FT_BBox box;

	if (slot->format != FT_GLYPH_FORMAT_OUTLINE || !outline->n_points)
		return NULL;
	FT_Outline_Get_CBox(outline, &box);
	if (MIN(box.xMin, box.yMin) < -MAX_OUTLINE_REACH ||
	    MAX(box.xMax, box.yMax) > MAX_OUTLINE_REACH)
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
	bool hard;
};

static uint8_t hardened(int coverage)
{
	return coverage < 128 ? 0 : 255;
}

static void store_spans(int y, int count, const FT_Span *spans, void *context)
{
	const struct target *target = context;
	uint8_t *row = target->mask + (-1 - y - target->part.y) * target->part.width;

	/* A span's x has only 16 bits, which is enough for the difference. */
	for (int i = 0; i < count; i++)
		memset(row + (uint16_t)(spans[i].x - target->part.x),
		       target->hard ? hardened(spans[i].coverage) : spans[i].coverage,
		       spans[i].len);
}

/*
 * Fills in a cleared mask of one part of the ink. The outline is clipped and not moved, as
 * FreeType's rounding depends on where it is.
 */
static void rasterise(FT_Library library, FT_Outline outline, struct target target)
{
	struct scanout_rect part = target.part;
	FT_Raster_Params how = {
		.flags = FT_RASTER_FLAG_AA | FT_RASTER_FLAG_DIRECT | FT_RASTER_FLAG_CLIP,
		.gray_spans = store_spans,
		.user = &target,
		.clip_box = { part.x, -part.y - part.height, part.x + part.width, -part.y },
	};

	FT_Outline_Render(library, &outline, &how);
}

/* Rows of whole vectors are quicker to draw than shorter ones with a tail. */
static int padded(int width)
{
	return (width + 7) & ~7;
}

static bool copy_bitmap(struct cached_glyph *cached, const FT_Bitmap *bitmap)
{
	size_t stride = (size_t)padded(cached->ink.width);

	cached->bytes += stride * bitmap->rows;
	cached->mask = calloc(stride, bitmap->rows);
	for (size_t y = 0; cached->mask && y < bitmap->rows; y++)
		for (size_t x = 0; x < bitmap->width; x++)
			cached->mask[y * stride + x] =
				hardened(bitmap->buffer[y * (size_t)bitmap->pitch + x] * 255 /
					 (bitmap->num_grays - 1));
	return cached->mask;
}

/* FreeType's monochrome rasteriser keeps thin stems that a threshold would drop. */
static bool take_bitmap(FT_Library library, struct cached_glyph *cached, FT_GlyphSlot slot)
{
	FT_Bitmap bytes = { 0 };
	FT_Error failure = FT_Render_Glyph(slot, FT_RENDER_MODE_MONO);
	bool done;

	if (!failure)
		failure = FT_Bitmap_Convert(library, &slot->bitmap, &bytes, 1);
	done = failure != FT_Err_Out_Of_Memory;
	if (!failure && bytes.width && bytes.rows) {
		cached->ink = (struct scanout_rect){ slot->bitmap_left, -slot->bitmap_top,
						     (int)bytes.width, (int)bytes.rows };
		done = copy_bitmap(cached, &bytes);
	}
	FT_Bitmap_Done(library, &bytes);
	return done;
}

static bool take_outline(struct glyph_cache *cache, struct cached_glyph *cached, FT_GlyphSlot slot,
			 int phase)
{
	const FT_Outline *outline = place_outline(slot, phase, &cached->ink);
	struct scanout_rect all = { 0, 0, padded(cached->ink.width), cached->ink.height };
	size_t area = (size_t)rect_area(all);
	bool small = all.width <= TILE_WIDTH && all.height <= TILE_WIDTH;

	if (!outline || !area)
		return true;
	if (small && cache->bytes - cache->idle_bytes < MAX_MASKED_BYTES) {
		cached->bytes += area;
		cached->mask = calloc(1, area);
		if (cached->mask)
			rasterise(cache->library, *outline,
				  (struct target){ cached->mask, all, cached->hard });
		return cached->mask;
	}
	cached->bytes += (size_t)outline->n_points * (sizeof(FT_Vector) + sizeof(short));
	return !FT_Outline_New(cache->library, (FT_UInt)outline->n_points, outline->n_contours,
			       &cached->outline) &&
	       !FT_Outline_Copy(outline, &cached->outline);
}

static bool make_shape(struct glyph_cache *cache, struct cached_glyph *cached,
		       const struct glyph *glyph)
{
	FT_GlyphSlot slot;

	if (glyph->face->has_pictures && !emoji_make(glyph->face, glyph->index, glyph->style.size,
						     &cached->picture, &cached->ink))
		return false;
	if (cached->picture) {
		cached->bytes += (size_t)rect_area(cached->picture->bounds) * sizeof(uint32_t);
		return true;
	}
	slot = hinting_load(glyph->face, glyph->index, glyph->style);
	cached->hard = glyph->style.hard;
	if (!slot)
		return true;
	if (slot->format == FT_GLYPH_FORMAT_BITMAP ||
	    (cached->hard && MAX(slot->bitmap.width, slot->bitmap.rows) <= MAX_MONOCHROME))
		return take_bitmap(cache->library, cached, slot);
	return take_outline(cache, cached, slot, glyph->phase);
}

static struct cached_glyph *create(struct glyph_cache *cache, const struct glyph *glyph,
				   struct scanout_error *error)
{
	struct cached_glyph *cached;

	if (cache->bytes - cache->idle_bytes > MAX_GLYPHS_MIB << 20) {
		error_set(error, SCANOUT_ERROR_LIMIT,
			  "the texts' glyphs are over the limit of %d MiB; use fewer sizes",
			  MAX_GLYPHS_MIB);
		return NULL;
	}
	cached = calloc(1, sizeof(*cached));
	if (cached && make_shape(cache, cached, glyph)) {
		cached->bytes += sizeof(*cached);
		make_room(cache, cached->bytes);
		cache->bytes += cached->bytes;
		return cached;
	}
	if (cached)
		destroy(cache, cached);
	fail_memory(error);
	return NULL;
}

struct cached_glyph *glyph_use(struct glyph_cache *cache, const struct glyph *glyph,
			       struct scanout_error *error)
{
	uint64_t style =
		((uint64_t)glyph->style.size * 2 + glyph->style.hard) * 2 + glyph->style.bold;
	uint64_t variant = (style << 16 | glyph->index) * PHASES + glyph->phase;
	uint64_t serial = glyph->face->serial;
	uint64_t hash = (variant ^ serial << 44) * 0x9e3779b97f4a7c15;
	struct cached_glyph **bucket = &cache->buckets[hash >> (64 - GLYPH_BUCKET_BITS)], *cached;

	for (cached = *bucket; cached; cached = cached->next)
		if (cached->variant == variant && cached->face_serial == serial) {
			if (!cached->users++)
				cache->idle_bytes -= cached->bytes;
			return cached;
		}
	cached = create(cache, glyph, error);
	if (!cached)
		return NULL;
	cached->next = *bucket;
	cached->face_serial = serial;
	cached->variant = variant;
	cached->users = 1;
	return *bucket = cached;
}

void glyph_release(struct glyph_cache *cache, struct cached_glyph *cached)
{
	if (--cached->users)
		return;
	cache->idle_bytes += cached->bytes;
	make_room(cache, 0);
}

/* FreeType's rasteriser keeps its state on the stack, so threads can share the library here. */
static void draw_in_tiles(FT_Library library, const struct cached_glyph *cached,
			  struct scanout_canvas *canvas, struct scanout_rect ink,
			  struct scanout_color color)
{
	struct scanout_rect visible = rect_intersect(ink, canvas->clip);
	uint8_t mask[TILE_HEIGHT * TILE_WIDTH];

	for (int y = visible.y; y < rect_bottom(visible); y += TILE_HEIGHT)
		for (int x = visible.x; x < rect_right(visible); x += TILE_WIDTH) {
			struct scanout_rect tile = rect_intersect(
				(struct scanout_rect){ x, y, TILE_WIDTH, TILE_HEIGHT }, visible);
			struct scanout_rect part = { x - ink.x, y - ink.y, tile.width,
						     tile.height };

			memset(mask, 0, (size_t)rect_area(tile));
			rasterise(library, cached->outline,
				  (struct target){ mask, part, cached->hard });
			scanout_fill_mask(canvas, tile, mask, tile.width, color);
		}
}

void glyph_draw(const struct glyph_cache *cache, const struct cached_glyph *cached,
		struct scanout_canvas *canvas, struct scanout_rect ink, struct scanout_color color)
{
	if (cached->picture) {
		scanout_blit(canvas, cached->picture, ink.x, ink.y,
			     &(struct scanout_blit_options){ .transparency = 1 - color.a / 255.0,
							     .width = ink.width,
							     .height = ink.height },
			     NULL);
	} else if (cached->mask) {
		ink.width = padded(ink.width);
		scanout_fill_mask(canvas, ink, cached->mask, ink.width, color);
	} else {
		draw_in_tiles(cache->library, cached, canvas, ink, color);
	}
}
