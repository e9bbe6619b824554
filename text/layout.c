// SPDX-License-Identifier: MIT
/* Positions glyphs, by paragraphs, then lines, then spans, then runs. */
#include <math.h>

#include "base/array.h"
#include "raster/rect.h"
#include "text/fit.h"
#include "text/text.h"
#include "text/unicode.h"
#include "text/wrap.h"

/* From this size on, half a pixel does not show, and one mask for each glyph will do. */
#define WHOLE_PIXEL_SIZE (64 * SUBPIXELS)
/* In pixels. Keeps coordinates far inside an int. */
#define MAX_SIDE (1 << 24)
/* For all the texts of one scanout_fonts together. */
#define MAX_GLYPHS 4000000

struct layout {
	struct scanout_text *text;
	struct characters characters;
	size_t glyph_capacity, span_capacity;
	struct setting setting;
	int64_t tab_width;
	struct scanout_error *error;
};

static int64_t round_to(int64_t length, int unit)
{
	int64_t biased = length + unit / 2;

	return biased / unit - (biased % unit < 0);
}

static int whole_pixels(int64_t length)
{
	return (int)round_to(length, SUBPIXELS);
}

static bool check_length(const struct layout *layout, int64_t length)
{
	return llabs(length) <= (int64_t)MAX_SIDE * SUBPIXELS ||
	       fail(layout->error, SCANOUT_ERROR_LIMIT,
		    "the text is over the limit of %d pixels a side; make it smaller or shorter",
		    MAX_SIDE);
}

/* Ignores fallback faces, so that a line's position does not depend on its text. */
static void measure_face(struct layout *layout)
{
	struct scanout_text_metrics *metrics = &layout->text->metrics;
	hb_font_t *shaper = face_shaper(layout->setting.face, layout->setting.style);
	hb_font_extents_t extents;
	int64_t height;

	hb_font_get_extents_for_direction(shaper, HB_DIRECTION_LTR, &extents);
	height = (int64_t)extents.ascender - extents.descender + extents.line_gap;
	metrics->baseline = whole_pixels((int64_t)extents.ascender + extents.line_gap / 2);
	metrics->line_height = MAX(whole_pixels(height), 1);
	layout->tab_width = setting_tab_width(&layout->setting);
}

static bool reserve_glyphs(struct layout *layout, size_t more)
{
	struct scanout_text *text = layout->text;
	struct placed_glyph *glyphs;

	if (text->fonts->glyphs_in_texts + more > MAX_GLYPHS)
		return fail(
			layout->error, SCANOUT_ERROR_LIMIT,
			"the texts are over the limit of %d glyphs in all; use fewer or shorter",
			MAX_GLYPHS);
	glyphs = array_reserve(text->glyphs, &layout->glyph_capacity, text->glyph_count + more,
			       sizeof(*glyphs), layout->error);
	if (glyphs)
		text->glyphs = glyphs;
	return glyphs;
}

static bool place_glyph(struct layout *layout, struct span *span, struct glyph glyph, int64_t x,
			int y)
{
	struct scanout_text *text = layout->text;
	int64_t steps = !layout->setting.style.hard && !glyph.face->has_pictures &&
					layout->setting.style.size < WHOLE_PIXEL_SIZE
				? round_to(x, SUBPIXELS / PHASES)
				: round_to(x, SUBPIXELS) * PHASES;
	struct cached_glyph *cached;
	struct scanout_rect ink;

	glyph.phase = (uint8_t)(steps & (PHASES - 1));
	cached = glyph_use(&text->fonts->cache, &glyph, layout->error);
	if (!cached)
		return false;
	ink = cached->ink;
	if (rect_is_empty(ink)) {
		glyph_release(&text->fonts->cache, cached);
		return true;
	}
	ink.x += (int)((steps - glyph.phase) / PHASES);
	ink.y += text->metrics.height + text->metrics.baseline + y;
	span->ink = rect_union(span->ink, ink);
	text->glyphs[text->glyph_count++] = (struct placed_glyph){ glyph.face, cached, ink };
	text->fonts->glyphs_in_texts++;
	glyph.face->users++;
	return true;
}

static bool place_run(struct layout *layout, struct span *span, struct range run,
		      struct range piece, int64_t *pen)
{
	struct glyph glyph = { layout->characters.list[run.start].face, layout->setting.style, 0,
			       0 };
	hb_buffer_t *buffer = layout->text->fonts->buffer;
	const hb_glyph_position_t *positions;
	const hb_glyph_info_t *shaped;
	unsigned count;

	if (!shape_run(&layout->characters, run, piece, layout->setting.style, buffer,
		       layout->error))
		return false;
	shaped = hb_buffer_get_glyph_infos(buffer, &count);
	positions = hb_buffer_get_glyph_positions(buffer, NULL);
	if (!reserve_glyphs(layout, count))
		return false;
	for (unsigned i = 0; i < count; i++) {
		glyph.index = (uint16_t)shaped[i].codepoint;
		if (!place_glyph(layout, span, glyph, *pen + positions[i].x_offset,
				 -whole_pixels(positions[i].y_offset)))
			return false;
		*pen += positions[i].x_advance;
		if (!check_length(layout, *pen))
			return false;
	}
	return true;
}

/* Runs are placed from left to right, which is not their order in mixed text. */
static bool place_runs(struct layout *layout, struct span *span, struct range piece, int64_t *pen)
{
	const struct characters *characters = &layout->characters;
	FriBidiStrIndex *order = characters->order;
	int length = piece.end - piece.start;

	for (int i = 0; i < length; i++)
		order[i] = piece.start + i;
	if (!fribidi_reorder_line(0, characters->types + piece.start, length, 0,
				  span->from_right ? FRIBIDI_PAR_RTL : FRIBIDI_PAR_LTR,
				  characters->levels + piece.start, NULL, order))
		return fail_memory(layout->error);

	for (int left = 0, right; left < length; left = right + 1) {
		struct range run;

		right = left;
		while (right + 1 < length && abs(order[right + 1] - order[right]) == 1 &&
		       in_same_run(characters, order[right], order[right + 1]))
			right++;
		run.start = MIN(order[left], order[right]);
		run.end = run.start + right - left + 1;
		if (!place_run(layout, span, run, piece, pen))
			return false;
	}
	return true;
}

/* `*pen` is the distance from the side that the line starts at. */
static bool add_span(struct layout *layout, struct range piece, int64_t *pen)
{
	struct scanout_text *text = layout->text;
	struct span *spans, span = {
		.first = text->glyph_count,
		.x = whole_pixels(*pen),
		.from_right = layout->characters.list[piece.start].from_right,
	};
	int64_t width = 0;

	if (!place_runs(layout, &span, piece, &width) || !check_length(layout, *pen + width))
		return false;
	*pen += width;
	span.end = text->glyph_count;
	span.width = whole_pixels(width + SUBPIXELS / 2 - 1);
	spans = array_reserve(text->spans, &layout->span_capacity, text->span_count + 1,
			      sizeof(*spans), layout->error);
	if (!spans)
		return false;
	text->spans = spans;
	spans[text->span_count++] = span;
	return true;
}

static bool add_line(struct layout *layout, struct range line)
{
	struct scanout_text *text = layout->text;
	size_t first = text->span_count;
	int64_t pen = 0;
	int width;

	for (struct range piece; line.start <= line.end; line.start = piece.end + 1) {
		piece = range_until(&layout->characters, line, '\t');
		if (piece.start < piece.end && !add_span(layout, piece, &pen))
			return false;
		if (piece.end < line.end)
			pen = next_tab_stop(pen, layout->tab_width);
	}
	if (!check_length(layout, pen))
		return false;
	/* Rounded up, so that the text would not wrap at its own width. */
	width = whole_pixels(pen + SUBPIXELS / 2 - 1);
	for (size_t i = first; i < text->span_count; i++)
		text->spans[i].line_width = width;
	text->metrics.width = MAX(text->metrics.width, width);
	text->metrics.height += text->metrics.line_height;
	text->metrics.lines++;
	return check_length(layout, (int64_t)text->metrics.height * SUBPIXELS);
}

static bool is_blank_from(const struct characters *characters, int start)
{
	while (start < characters->count &&
	       (characters->codes[start] == '\n' || is_breaking_space(characters->codes[start])))
		start++;
	return start >= characters->count;
}

static bool is_full(const struct layout *layout)
{
	return layout->setting.lines && layout->text->metrics.lines == layout->setting.lines;
}

/* Each line is shaped again by itself, as kerning and joining must not reach across a break. */
static bool add_paragraph(struct layout *layout, struct range rest)
{
	struct characters *characters = &layout->characters;
	const struct setting *setting = &layout->setting;
	bool wraps = setting->width && rest.start < rest.end;

	if (wraps &&
	    !wrap_measure(characters, rest, setting->style, setting->fonts->buffer, layout->error))
		return false;
	do {
		struct range line = rest;

		if (layout->text->metrics.lines + 1 == setting->lines &&
		    (!is_blank_from(characters, rest.end) ||
		     (wraps &&
		      !is_blank_from(characters, wrap_find_cut(characters, rest, setting->width,
							       layout->tab_width)))))
			return fit_with_ellipsis(characters, &line, setting, layout->error) &&
			       add_line(layout, line);
		if (wraps)
			line = wrap_take_line(characters, &rest, setting->width, layout->tab_width);
		if (!add_line(layout, line))
			return false;
	} while (wraps && rest.start < rest.end && !is_full(layout));
	return true;
}

static void align_spans(struct scanout_text *text, enum scanout_align align)
{
	for (size_t i = 0; i < text->span_count; i++) {
		struct span *span = &text->spans[i];
		int slack = text->metrics.width - span->line_width;

		if (span->from_right)
			span->x = span->line_width - span->x - span->width;
		if (align == SCANOUT_ALIGN_CENTER)
			span->x += slack / 2;
		else if (align == SCANOUT_ALIGN_START ? span->from_right
						      : align == SCANOUT_ALIGN_RIGHT)
			span->x += slack;
		span->ink.x += span->x;
		if (!rect_is_empty(span->ink))
			text->metrics.ink = rect_union(text->metrics.ink, span->ink);
	}
}

static bool add_paragraphs(struct layout *layout)
{
	struct range rest = { 0, layout->characters.count };

	measure_face(layout);
	layout->text->metrics.from_right = layout->characters.list[0].from_right;
	for (struct range paragraph; rest.start < rest.end && !is_full(layout);
	     rest.start = paragraph.end + 1) {
		paragraph = range_until(&layout->characters, rest, '\n');
		if (!add_paragraph(layout, paragraph))
			return false;
	}
	return true;
}

bool text_lay_out(struct scanout_text *text, const char *string,
		  const struct scanout_text_options *options, struct scanout_error *error)
{
	struct layout layout = { .text = text, .error = error };
	struct setting *setting = &layout.setting;
	struct style wanted = { (int)lround(options->size * SUBPIXELS), options->hard_edges,
				options->bold };
	struct face *face = fonts_find(text->fonts, options->font, &wanted.bold, error);
	bool shrinks = options->overflow == SCANOUT_OVERFLOW_SHRINK && options->lines &&
		       options->width,
	     done;

	if (!face || !check_length(&layout, (int64_t)options->width * SUBPIXELS))
		return false;
	*setting = (struct setting){ text->fonts, face, face_style(face, wanted),
				     (int64_t)options->width * SUBPIXELS, options->lines };
	done = characters_read(&layout.characters, string, text->fonts, face, setting->style,
			       error) &&
	       (!shrinks || fit_by_shrinking(&layout.characters, setting, error)) &&
	       add_paragraphs(&layout);
	characters_finish(&layout.characters);
	if (options->width)
		text->metrics.width = options->width;
	align_spans(text, options->align);
	return done;
}
