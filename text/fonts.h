/* SPDX-License-Identifier: MIT */
/* The faces that are open, and the choice of one for a name or for a character. */
#ifndef TEXT_FONTS_H
#define TEXT_FONTS_H

#include <scanout/text.h>

#include "text/glyphs.h"
#include "text/installed.h"

/* Faces that no text uses. Each holds a file open. */
#define MAX_IDLE_FACES 16

struct scanout_fonts {
	FT_Library library;
	hb_buffer_t *buffer;
	struct face *faces; /* newest first */
	struct face *built_in;
	uint64_t serial;
	struct installed installed;
	struct glyph_cache cache;
	size_t glyphs_in_texts;
};

/* A face that these give lasts until fonts_trim(), and after that for as long as it has users. */
struct face *fonts_find(struct scanout_fonts *fonts, const char *name, struct scanout_error *error);
/* For a letter and its marks: `wanted` if it can. `likely` is tried before the system's fonts. */
struct face *fonts_cover(struct scanout_fonts *fonts, struct face *wanted, struct face *likely,
			 const uint32_t *codes, size_t count);

void fonts_trim(struct scanout_fonts *fonts);

#endif
