// SPDX-License-Identifier: MIT
/* Fits a font's size to a terminal's cells, and caches its glyphs in a hash table. */
#include "scene/terminal/cell_font.h"

#include <string.h>

#include "base/error.h"
#include "base/hash.h"

/* Unused glyphs are kept until a font has this much. */
#define KEPT_BYTES (2 << 20)
/* A row of digits gives the advance more exactly than one does. */
#define DIGITS "0000000000"

/* Measures the typeface's natural cell at `metrics->size`. */
static bool measure(const struct typeface *typeface, struct cell_metrics *metrics,
		    struct scanout_error *error)
{
	struct scanout_text *text =
		typeface_set(typeface, DIGITS,
			     (struct scanout_text_options){ .size = metrics->size,
							    .hard_edges = metrics->hard_edges },
			     error);
	struct scanout_text_metrics own;
	int count = (int)strlen(DIGITS);

	if (!text)
		return false;
	own = scanout_text_measure(text);
	scanout_text_destroy(text);
	metrics->width = CLAMP((own.width + count / 2) / count, 1, MAX_CELL_SIDE);
	metrics->height = CLAMP(own.line_height, 1, MAX_CELL_SIDE);
	metrics->baseline = own.baseline;
	return true;
}

/* Bisects, since hinting and a bitmap font's strikes make a cell grow in steps. */
static bool find_size(const struct typeface *typeface, struct cell_request request,
		      struct cell_metrics *metrics, struct scanout_error *error)
{
	int low = 1, high = MIN(3 * MAX(request.width, request.height), MAX_CELL_SIDE);

	while (low < high) {
		metrics->size = (low + high + 1) / 2;
		if (!measure(typeface, metrics, error))
			return false;
		if ((request.width && metrics->width > request.width) ||
		    (request.height && metrics->height > request.height))
			high = metrics->size - 1;
		else
			low = metrics->size;
	}
	metrics->size = low;
	return true;
}

static bool find_metrics(const struct typeface *typeface, struct cell_request request,
			 struct cell_metrics *metrics, struct scanout_error *error)
{
	*metrics = (struct cell_metrics){ .size = request.size, .hard_edges = request.hard_edges };
	if ((!request.size && !find_size(typeface, request, metrics, error)) ||
	    !measure(typeface, metrics, error))
		return false;
	if (request.width)
		metrics->width = request.width;
	if (request.height) {
		metrics->baseline += (request.height - metrics->height) / 2;
		metrics->height = request.height;
	}
	return true;
}

static void drop_unused_glyphs(struct cell_font *font)
{
	for (size_t i = 0; i < ARRAY_SIZE(font->buckets); i++)
		for (struct cell_glyph **link = &font->buckets[i], *glyph; (glyph = *link);) {
			if (glyph->users) {
				link = &glyph->next;
				continue;
			}
			*link = glyph->next;
			font->bytes -= glyph->bytes;
			cell_glyph_destroy(glyph);
		}
	font->next_sweep_bytes = font->bytes + KEPT_BYTES;
}

static void destroy_font(void *font)
{
	drop_unused_glyphs(font);
	free(font);
}

struct asset *cell_font_use(struct assets *assets, const struct typeface *typeface,
			    struct cell_request request, struct scanout_error *error)
{
	static const struct asset_type type = { destroy_font };
	struct {
		struct cell_request request;
		uint64_t name;
		struct stamp stamp;
	} identity = { request, hash_text(0, typeface->name ? typeface->name : ""),
		       typeface->stamp ? *typeface->stamp : (struct stamp){ 0 } };
	struct asset_key key = { &type, &identity, sizeof(identity) };
	struct asset *asset = assets_find(assets, key);
	struct cell_font *font = asset ? NULL : allocate(sizeof(*font), error);

	if (!font)
		return asset;
	if (find_metrics(typeface, request, &font->metrics, error))
		return assets_add(assets, key, font, KEPT_BYTES, error);
	free(font);
	return NULL;
}

struct cell_glyph *cell_font_use_glyph(struct cell_font *font, const struct cell_key *key,
				       const struct typeface *typeface, struct scanout_error *error)
{
	uint64_t hash = hash_mix((uint64_t)key->style << 32 | key->codes[0],
				 ((uint64_t)key->codes[2] << 21 | key->codes[1]) << 21);
	struct cell_glyph **bucket = &font->buckets[hash % CELL_FONT_BUCKETS], *glyph = *bucket;

	while (glyph && memcmp(&glyph->key, key, sizeof(*key)) != 0)
		glyph = glyph->next;
	if (!glyph) {
		if (!(glyph = cell_glyph_create(key, &font->metrics, typeface, error)))
			return NULL;
		if (font->bytes >= font->next_sweep_bytes)
			drop_unused_glyphs(font);
		font->bytes += glyph->bytes;
		glyph->next = *bucket;
		*bucket = glyph;
	}
	glyph->users++;
	return glyph;
}
