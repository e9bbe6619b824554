/* SPDX-License-Identifier: MIT */
/* FreeType fits glyphs to pixels here, by their hints or by a bitmap font's own sizes. */
#ifndef TEXT_HINTING_H
#define TEXT_HINTING_H

#include "text/face.h"

/* The slot lasts until the next call. It is NULL if the glyph is damaged or its file is cut. */
FT_GlyphSlot hinting_load(struct face *face, uint32_t glyph, struct style style);

/* The result is the face's shaper with the widths that hard edges give, or NULL. */
hb_font_t *hinting_create_shaper(struct face *face);

/* This renders a colour glyph. If the font has only strikes, `size` becomes that of the largest. */
FT_GlyphSlot hinting_load_picture(struct face *face, uint32_t glyph, int *size);

#endif
