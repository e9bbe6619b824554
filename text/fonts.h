/* SPDX-License-Identifier: MIT */
/* Fonts keep faces open, and choose one for a name or for a character. */
#ifndef TEXT_FONTS_H
#define TEXT_FONTS_H

#include <scanout/text.h>

#include "text/glyphs.h"
#include "text/installed.h"

/* Only this many faces that no text uses are kept, since each holds a file open. */
#define MAX_IDLE_FACES 16

struct scanout_fonts {
	FT_Library library;
	hb_buffer_t *buffer;
	struct face *faces; /* The newest comes first. */
	struct face *built_in;
	uint64_t serial;
	struct installed installed;
	struct glyph_cache cache;
	size_t glyphs_in_texts;
	/* The font and stamp of the text_create_stamped() call in progress. */
	const char *stamped_path;
	const struct stamp *stamp;
};

/* A face returned below is valid until fonts_trim(), and then for as long as it has users. */

/* `bold` asks for that weight, and is set if the name does. */
struct face *fonts_find(struct scanout_fonts *fonts, const char *name, bool *bold,
			struct scanout_error *error);
/*
 * Returns a face for a letter and its marks: `wanted` if it has them. `likely` is tried before the
 * installed fonts.
 */
struct face *fonts_cover(struct scanout_fonts *fonts, struct face *wanted, struct face *likely,
			 const uint32_t *codes, size_t count, bool in_color, bool bold);

void fonts_trim(struct scanout_fonts *fonts);

#endif
