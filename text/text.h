/* SPDX-License-Identifier: MIT */
/* A text that has been laid out holds all that drawing it needs. */
#ifndef TEXT_TEXT_H
#define TEXT_TEXT_H

#include "text/fonts.h"

/* A placed glyph holds a reference to its face and to its cached glyph. */
struct placed_glyph {
	struct face *face;
	struct cached_glyph *cached;
	struct scanout_rect ink; /* relative to its span's `x` and the top of the box */
};

/* A span is a line, or the part of one between tabs. Aligning it moves only `x`. */
struct span {
	size_t first, end; /* indices into the text's glyphs */
	struct scanout_rect ink;
	int x, width, line_width;
	bool from_right;
};

struct scanout_text {
	struct scanout_fonts *fonts;
	struct scanout_text_metrics metrics;
	struct placed_glyph *glyphs;
	struct span *spans;
	size_t glyph_count, span_count;
	struct scanout_color shadow;
	int shadow_offset;
};

/* Fills in a text that has only its `fonts`. The options have been checked. */
bool text_lay_out(struct scanout_text *text, const char *string,
		  const struct scanout_text_options *options, struct scanout_error *error);

#endif
