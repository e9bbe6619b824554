// SPDX-License-Identifier: MIT
/* Converts FreeType's colour bitmaps to canvases. */
#include "text/emoji.h"

#include <math.h>

#include <scanout/blit.h>

#include "raster/canvas.h"
#include "raster/pixel.h"
#include "text/hinting.h"

/* A larger picture is kept at this size, and enlarged as it is drawn. */
#define MAX_SIDE 512

/* FreeType's colours are blue, green and red, each multiplied by the alpha that follows them. */
static struct scanout_canvas *copy_bitmap(const FT_Bitmap *bitmap)
{
	struct scanout_canvas *canvas = scanout_canvas_create((int)bitmap->width, (int)bitmap->rows,
							      SCANOUT_FORMAT_ARGB8888, NULL);

	for (int y = 0; canvas && y < (int)bitmap->rows; y++) {
		const uint8_t *in = bitmap->buffer + (ptrdiff_t)y * bitmap->pitch;
		uint32_t *out = canvas_at(canvas, 0, y);

		for (unsigned x = 0; x < bitmap->width; x++, in += 4)
			out[x] =
				pixel_unpremultiplied((uint32_t)in[3] << 24 |
						      (uint32_t)(in[2] << 16 | in[1] << 8 | in[0]));
	}
	return canvas;
}

bool emoji_make(struct face *face, uint32_t glyph, int size, struct scanout_canvas **picture,
		struct scanout_rect *ink)
{
	int drawn_size = MIN(size, MAX_SIDE * SUBPIXELS);
	FT_GlyphSlot slot = hinting_load_picture(face, glyph, &drawn_size);
	double scale = (double)size / drawn_size;
	struct scanout_canvas *drawn;

	if (!slot || slot->bitmap.pixel_mode != FT_PIXEL_MODE_BGRA ||
	    !canvas_check_size(slot->bitmap.width, slot->bitmap.rows, NULL))
		return true;
	*ink = (struct scanout_rect){
		(int)lround(slot->bitmap_left * scale), (int)-lround(slot->bitmap_top * scale),
		(int)CLAMP(lround(slot->bitmap.width * scale), 1, SCANOUT_MAX_SIDE),
		(int)CLAMP(lround(slot->bitmap.rows * scale), 1, SCANOUT_MAX_SIDE)
	};
	drawn = copy_bitmap(&slot->bitmap);
	if (!drawn || MAX(ink->width, ink->height) > MAX_SIDE)
		return (*picture = drawn) != NULL;
	*picture = scanout_sprite_create(
		drawn, &(struct scanout_blit_options){ .width = ink->width, .height = ink->height },
		NULL);
	scanout_canvas_destroy(drawn);
	return *picture;
}
