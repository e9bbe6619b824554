// SPDX-License-Identifier: MIT
/* Rasterises one cell into a coverage mask, or into a sprite for a colour emoji. */
#include "scene/terminal/cell_glyph.h"

#include <scanout/blit.h>

#include "base/error.h"
#include "base/utf8.h"
#include "raster/canvas.h"
#include "scene/terminal/box_drawing.h"

/* A squeezed stem covers less than half a pixel, and must still be lit when edges are hard. */
#define LEAST_HARD_ALPHA 112

static uint32_t *pixel_of(const struct scanout_canvas *canvas, int x, int y)
{
	return canvas_at(canvas, x, y);
}

static void harden(struct scanout_canvas *canvas)
{
	for (int y = 0; y < canvas->bounds.height; y++)
		for (int x = 0; x < canvas->bounds.width; x++) {
			uint32_t *pixel = pixel_of(canvas, x, y);

			*pixel = *pixel >> 24 < LEAST_HARD_ALPHA ? 0 : *pixel | 0xff000000;
		}
}

static bool draw_squeezed(struct scanout_canvas *cells, const struct scanout_text *text,
			  struct scanout_rect ink, int top, struct scanout_error *error)
{
	struct scanout_blit_options squeeze = { .width = cells->bounds.width };
	struct scanout_canvas *whole = scanout_canvas_create(ink.width, cells->bounds.height,
							     SCANOUT_FORMAT_ARGB8888, error);
	bool done;

	if (!whole)
		return false;
	scanout_draw_text(whole, text, -ink.x, top, INK);
	done = scanout_blit(cells, whole, 0, 0, &squeeze, error);
	scanout_canvas_destroy(whole);
	return done;
}

/* A character is centred by its advance, and then moved or squeezed to keep its ink inside. */
static bool draw_character(struct scanout_canvas *cells, const struct cell_key *key,
			   const struct cell_metrics *metrics, const struct typeface *typeface,
			   struct scanout_error *error)
{
	struct scanout_text_options options = { .size = metrics->size,
						.hard_edges = metrics->hard_edges,
						.bold = key->style & SCANOUT_CELL_BOLD };
	char string[4 * ARRAY_SIZE(key->codes) + 1] = "", *end = string;
	int width = cells->bounds.width, top;
	struct scanout_text_metrics own;
	struct scanout_text *text;
	bool done = true;

	for (size_t i = 0; i < ARRAY_SIZE(key->codes) && key->codes[i]; i++)
		end += utf8_encode(key->codes[i] > 0x10ffff ? UTF8_INVALID : key->codes[i], end);
	if (!(text = typeface_set(typeface, string, options, error)))
		return false;
	own = scanout_text_measure(text);
	top = metrics->baseline - own.baseline;
	if (own.ink.width <= width) {
		int left = (width - own.width + 1) / 2;

		left = CLAMP(left, -own.ink.x, width - own.ink.width - own.ink.x);
		scanout_draw_text(cells, text, left, top, INK);
	} else if ((done = draw_squeezed(cells, text, own.ink, top, error)) &&
		   metrics->hard_edges) {
		harden(cells);
	}
	scanout_text_destroy(text);
	return done;
}

static void draw_rules(struct scanout_canvas *cells, uint32_t style,
		       const struct cell_metrics *metrics)
{
	int thickness = box_line_thickness(metrics->width, metrics->size);
	struct scanout_rect rule = { .width = cells->bounds.width, .height = thickness };

	rule.y = MIN(metrics->baseline + thickness, metrics->height - thickness);
	if (style & SCANOUT_CELL_UNDERLINE)
		scanout_fill_rect(cells, rule, INK);
	rule.y = metrics->baseline - MIN(metrics->size, metrics->height) * 3 / 10 - thickness / 2;
	if (style & SCANOUT_CELL_STRIKE)
		scanout_fill_rect(cells, rule, INK);
}

static struct scanout_rect find_ink(const struct scanout_canvas *cell, bool *has_color)
{
	struct scanout_rect ink = { 0 };

	for (int y = 0; y < cell->bounds.height; y++)
		for (int x = 0; x < cell->bounds.width; x++) {
			uint32_t pixel = *pixel_of(cell, x, y);

			if (!(pixel >> 24))
				continue;
			ink = rect_union(ink, (struct scanout_rect){ x, y, 1, 1 });
			*has_color |= (pixel & 0xffffff) != 0;
		}
	return ink;
}

static struct cell_glyph *keep_cell(const struct scanout_canvas *cell, struct scanout_error *error)
{
	bool has_color = false;
	struct scanout_rect ink = find_ink(cell, &has_color);
	size_t mask_bytes = has_color ? 0 : (size_t)rect_area(ink);
	struct cell_glyph *glyph = allocate(sizeof(*glyph) + mask_bytes, error);

	if (!glyph)
		return NULL;
	glyph->ink = ink;
	glyph->bytes = sizeof(*glyph) + mask_bytes;
	if (!has_color) {
		for (int y = 0; y < ink.height; y++)
			for (int x = 0; x < ink.width; x++)
				glyph->mask[y * ink.width + x] =
					(uint8_t)(*pixel_of(cell, ink.x + x, ink.y + y) >> 24);
		return glyph;
	}
	glyph->bytes += (size_t)rect_area(cell->bounds) * sizeof(uint32_t);
	if ((glyph->picture = scanout_sprite_create(cell, NULL, error)))
		return glyph;
	free(glyph);
	return NULL;
}

struct cell_glyph *cell_glyph_create(const struct cell_key *key, const struct cell_metrics *metrics,
				     const struct typeface *typeface, struct scanout_error *error)
{
	struct scanout_canvas *cells =
		scanout_canvas_create(metrics->width * (key->style & SCANOUT_CELL_WIDE ? 2 : 1),
				      metrics->height, SCANOUT_FORMAT_ARGB8888, error);
	struct cell_glyph *glyph = NULL;

	if (cells && (box_draw(cells, key->codes[0], metrics->hard_edges) ||
		      draw_character(cells, key, metrics, typeface, error))) {
		struct scanout_canvas half = canvas_over(
			canvas_at(cells, key->style & CELL_RIGHT_HALF ? metrics->width : 0, 0),
			(struct scanout_rect){ 0, 0, metrics->width, metrics->height },
			cells->stride, cells->format);

		draw_rules(cells, key->style, metrics);
		glyph = keep_cell(&half, error);
	}
	if (glyph)
		glyph->key = *key;
	scanout_canvas_destroy(cells);
	return glyph;
}

void cell_glyph_destroy(struct cell_glyph *glyph)
{
	scanout_canvas_destroy(glyph->picture);
	free(glyph);
}

void cell_glyph_draw(const struct cell_glyph *glyph, struct scanout_canvas *canvas, int x, int y,
		     struct scanout_color color)
{
	struct scanout_rect ink = glyph->ink;

	ink.x += x;
	ink.y += y;
	if (glyph->picture)
		scanout_blit(canvas, glyph->picture, x, y, NULL, NULL);
	else
		scanout_fill_mask(canvas, ink, glyph->mask, ink.width, color);
}
