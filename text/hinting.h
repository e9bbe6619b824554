/* SPDX-License-Identifier: MIT */
/* FreeType fits glyphs to pixels here, by their hints or by a bitmap font's own sizes. */
#ifndef TEXT_HINTING_H
#define TEXT_HINTING_H

#include "text/face.h"

/* Returns a slot, valid until the next load, or NULL for a damaged glyph or truncated file. */
FT_GlyphSlot hinting_load(struct face *face, uint32_t glyph, struct style style);

/* Returns the face's shaper with the widths that hard edges give, or NULL. */
hb_font_t *hinting_create_shaper(struct face *face);

/* Renders a colour glyph. If the font has only strikes, `size` becomes that of the largest. */
FT_GlyphSlot hinting_load_picture(struct face *face, uint32_t glyph, int *size);

#endif
