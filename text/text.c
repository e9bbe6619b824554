// SPDX-License-Identifier: MIT
/* Creates, measures, draws and destroys texts. */
#include "text/text.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "raster/canvas.h"

#define USUAL_SIZE 16
/* No text is so large that it could reach a canvas from further away than this. */
#define MAX_POSITION (1 << 30)

static bool check(const char *string, const struct scanout_text_options *options,
		  struct scanout_error *error)
{
	if (strnlen(string, SCANOUT_MAX_TEXT_BYTES + 1) > SCANOUT_MAX_TEXT_BYTES)
		return fail(error, SCANOUT_ERROR_LIMIT,
			    "the text is over the limit of %d KiB; split it",
			    SCANOUT_MAX_TEXT_BYTES >> 10);
	if (options->size > SCANOUT_MAX_TEXT_SIZE)
		return fail(error, SCANOUT_ERROR_LIMIT,
			    "a text size of %g is over the limit of %d pixels", options->size,
			    SCANOUT_MAX_TEXT_SIZE);
	if (!(options->size >= 0) || options->width < 0)
		return fail(error, SCANOUT_ERROR_INVALID,
			    "a text's size and width must be 0 or more, not %g and %d",
			    options->size, options->width);
	if ((unsigned)options->align > SCANOUT_ALIGN_RIGHT)
		return fail(error, SCANOUT_ERROR_INVALID, "%d is not a SCANOUT_ALIGN value",
			    options->align);
	if (options->lines < 0 || (unsigned)options->overflow > SCANOUT_OVERFLOW_SHRINK)
		return fail(error, SCANOUT_ERROR_INVALID,
			    "a text cannot have %d lines and an overflow of %d", options->lines,
			    options->overflow);
	return true;
}

static void add_shadow(struct scanout_text *text, struct scanout_color color)
{
	if (!color.a || rect_is_empty(text->metrics.ink))
		return;
	text->shadow = color;
	text->shadow_offset = MAX((text->metrics.line_height + 12) / 24, 1);
	text->metrics.ink.width += text->shadow_offset;
	text->metrics.ink.height += text->shadow_offset;
}

struct scanout_text *scanout_text_create(struct scanout_fonts *fonts, const char *string,
					 const struct scanout_text_options *options,
					 struct scanout_error *error)
{
	struct scanout_text_options how = options ? *options : (struct scanout_text_options){ 0 };
	struct scanout_text *text;

	if (!check(string, &how, error))
		return NULL;
	/* FreeType goes no smaller than one pixel. */
	how.size = how.size > 0 ? MAX(how.size, 1) : USUAL_SIZE;
	how.font = how.font ? how.font : "";
	text = allocate(sizeof(*text), error);
	if (!text)
		return NULL;
	text->fonts = fonts;
	if (!text_lay_out(text, string, &how, error)) {
		scanout_text_destroy(text);
		return NULL;
	}
	add_shadow(text, how.shadow);
	return text;
}

void scanout_text_destroy(struct scanout_text *text)
{
	if (!text)
		return;
	for (size_t i = 0; i < text->glyph_count; i++) {
		text->glyphs[i].face->users--;
		glyph_release(&text->fonts->cache, text->glyphs[i].cached);
	}
	text->fonts->glyphs_in_texts -= text->glyph_count;
	fonts_trim(text->fonts);
	free(text->glyphs);
	free(text->spans);
	free(text);
}

struct scanout_text_metrics scanout_text_measure(const struct scanout_text *text)
{
	return text->metrics;
}

static bool is_visible_when_moved(struct scanout_rect *rect, int x, int y,
				  const struct scanout_canvas *canvas)
{
	rect->x += x;
	rect->y += y;
	return !rect_is_empty(rect_intersect(*rect, canvas->clip));
}

static void draw(struct scanout_canvas *canvas, const struct scanout_text *text, int x, int y,
		 struct scanout_color color, bool with_pictures)
{
	for (size_t i = 0; color.a && i < text->span_count; i++) {
		const struct span *span = &text->spans[i];
		struct scanout_rect ink = span->ink;

		if (!is_visible_when_moved(&ink, x, y, canvas))
			continue;
		for (size_t j = span->first; j < span->end; j++) {
			ink = text->glyphs[j].ink;
			if (is_visible_when_moved(&ink, x + span->x, y, canvas) &&
			    (with_pictures || !text->glyphs[j].cached->picture))
				glyph_draw(&text->fonts->cache, text->glyphs[j].cached, canvas, ink,
					   color);
		}
	}
}

void scanout_draw_text(struct scanout_canvas *canvas, const struct scanout_text *text, int x, int y,
		       struct scanout_color color)
{
	if (MIN(x, y) < -MAX_POSITION || MAX(x, y) > MAX_POSITION)
		return;
	draw(canvas, text, x + text->shadow_offset, y + text->shadow_offset, text->shadow, false);
	draw(canvas, text, x, y, color, true);
}
