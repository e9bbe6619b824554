// SPDX-License-Identifier: MIT
/* Loads hinted glyphs, and gives HarfBuzz their hinted metrics. */
#include "text/hinting.h"

#include FT_BITMAP_H
#include FT_OUTLINE_H

#include "base/util.h"

/* Below this, stems and the x-height snap to pixel rows. Widths never change, so spacing holds. */
#define HINTED_SIZE (32 * SUBPIXELS)

/* FreeType counts in 1/64 pixel. The limit keeps a damaged font's lengths inside an int. */
static int from_freetype(FT_Pos length)
{
	return (int)CLAMP(length, -(1 << 22), 1 << 22) * (SUBPIXELS / 64);
}

static bool set_size(struct face *face, int size)
{
	FT_Face glyphs = face->glyphs;
	int strike = 0;
	FT_Error failure;

	if (size == face->glyph_size)
		return true;
	while (strike < glyphs->num_fixed_sizes && face_strike_size(face, strike) != size)
		strike++;
	failure = FT_IS_SCALABLE(glyphs)
			  ? FT_Set_Char_Size(glyphs, 0, size / (SUBPIXELS / 64), 0, 0)
			  : FT_Select_Size(glyphs, strike);
	face->glyph_size = failure ? 0 : size;
	return !failure;
}

static FT_GlyphSlot load(struct face *face, uint32_t glyph, struct style style, FT_Int32 flags)
{
	if (FT_IS_SCALABLE(face->glyphs))
		flags = FT_LOAD_NO_BITMAP | (style.hard			? FT_LOAD_TARGET_MONO
					     : style.size < HINTED_SIZE ? FT_LOAD_TARGET_LIGHT
									: FT_LOAD_NO_HINTING);
	if (!set_size(face, style.size) || FT_Load_Glyph(face->glyphs, glyph, flags))
		return NULL;
	return face->glyphs->glyph;
}

static void thicken(FT_GlyphSlot slot, FT_Pos width, bool hard)
{
	if (slot->format == FT_GLYPH_FORMAT_OUTLINE)
		FT_Outline_EmboldenXY(&slot->outline, width, hard ? 0 : width / 2);
	else if (!FT_GlyphSlot_Own_Bitmap(slot))
		FT_Bitmap_Embolden(slot->library, &slot->bitmap, width, 0);
}

FT_GlyphSlot hinting_load(struct face *face, uint32_t glyph, struct style style)
{
	FT_GlyphSlot slot = load(face, glyph, style, FT_LOAD_DEFAULT);
	int thickening = face_thickening(face, style);

	if (slot && thickening)
		thicken(slot, thickening / (SUBPIXELS / 64), style.hard);
	return slot;
}

FT_GlyphSlot hinting_load_picture(struct face *face, uint32_t glyph, int *size)
{
	int largest = 0;

	for (int i = 0; !FT_IS_SCALABLE(face->glyphs) && i < face->glyphs->num_fixed_sizes; i++)
		largest = MAX(largest, face_strike_size(face, i));
	*size = largest ? largest : *size;
	if (!set_size(face, *size) ||
	    FT_Load_Glyph(face->glyphs, glyph, FT_LOAD_COLOR | FT_LOAD_RENDER | FT_LOAD_NO_HINTING))
		return NULL;
	return face->glyphs->glyph;
}

static int size_of(hb_font_t *shaper)
{
	int size;

	hb_font_get_scale(shaper, &size, NULL);
	return size;
}

static FT_Glyph_Metrics measure(struct face *face, uint32_t glyph, int size)
{
	FT_GlyphSlot slot =
		load(face, glyph, (struct style){ size, true, false }, FT_LOAD_BITMAP_METRICS_ONLY);

	return slot ? slot->metrics : (FT_Glyph_Metrics){ 0 };
}

static hb_position_t get_advance(hb_font_t *shaper, void *data, hb_codepoint_t glyph, void *unused)
{
	struct face *face = data;
	struct hard_advance *kept = &face->hard_advances[glyph % ARRAY_SIZE(face->hard_advances)];
	int size = size_of(shaper);

	(void)unused;
	if (kept->glyph != glyph || kept->size != size)
		*kept = (struct hard_advance){
			glyph, size, from_freetype(measure(face, glyph, size).horiAdvance)
		};
	return kept->advance;
}

static hb_bool_t get_glyph(hb_font_t *shaper, void *data, hb_codepoint_t code,
			   hb_codepoint_t *glyph, void *unused)
{
	const struct face *face = data;

	(void)shaper, (void)unused;
	*glyph = FT_Get_Char_Index(face->glyphs, code);
	return *glyph != 0;
}

/* HarfBuzz places accents by these. */
static hb_bool_t get_ink(hb_font_t *shaper, void *face, hb_codepoint_t glyph,
			 hb_glyph_extents_t *ink, void *unused)
{
	FT_Glyph_Metrics metrics = measure(face, glyph, size_of(shaper));

	(void)unused;
	*ink = (hb_glyph_extents_t){ from_freetype(metrics.horiBearingX),
				     from_freetype(metrics.horiBearingY),
				     from_freetype(metrics.width), -from_freetype(metrics.height) };
	return true;
}

static hb_bool_t get_line(hb_font_t *shaper, void *data, hb_font_extents_t *line, void *unused)
{
	struct face *face = data;

	(void)unused;
	if (!set_size(face, size_of(shaper)))
		return false;
	line->ascender = from_freetype(face->glyphs->size->metrics.ascender);
	line->descender = from_freetype(face->glyphs->size->metrics.descender);
	line->line_gap = 0;
	return true;
}

hb_font_t *hinting_create_shaper(struct face *face)
{
	hb_font_funcs_t *functions = hb_font_funcs_create();
	hb_font_t *shaper;

	if (functions == hb_font_funcs_get_empty())
		return NULL;
	hb_font_funcs_set_glyph_h_advance_func(functions, get_advance, NULL, NULL);
	/* A bitmap font may have no tables for HarfBuzz to read. */
	if (face_is_bitmap(face)) {
		hb_font_funcs_set_nominal_glyph_func(functions, get_glyph, NULL, NULL);
		hb_font_funcs_set_glyph_extents_func(functions, get_ink, NULL, NULL);
		hb_font_funcs_set_font_h_extents_func(functions, get_line, NULL, NULL);
	}
	shaper = hb_font_create_sub_font(face->shaper);
	hb_font_set_funcs(shaper, functions, face, NULL);
	hb_font_funcs_destroy(functions);
	return shaper == hb_font_get_empty() ? NULL : shaper;
}
