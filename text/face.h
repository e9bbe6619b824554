/* SPDX-License-Identifier: MIT */
/* A face is one font, open in FreeType for its glyphs and in HarfBuzz for its shaping tables. */
#ifndef TEXT_FACE_H
#define TEXT_FACE_H

#include <sys/stat.h>

#include <ft2build.h>
#include FT_FREETYPE_H
#include <hb.h>

#include <scanout/base.h>

/* Sizes and pen positions count in fractions of a pixel, so small that rounding never adds up. */
#define SUBPIXELS 1024

/* Weights are OpenType's. */
#define WEIGHT_NORMAL 400
#define WEIGHT_BOLD   700

/* With hard edges, the size is a whole number of pixels. */
struct style {
	int size;
	bool hard, bold;
};

struct face_source {
	const char *path; /* for a font in memory, its name in errors */
	int index;	  /* of the font in a collection */
	const void *data;
	size_t size;
	const struct face *twin; /* optional: read this face's open file instead of `path` */
	int weight;		 /* unless 0, a variable font is set as near to this as it goes */
};

struct face {
	FT_Face glyphs;
	int glyph_size; /* the size that `glyphs` is set to */
	hb_font_t *shaper;
	hb_font_t *hard_shaper; /* set by the caller of face_open(); freed by face_close() */
	/* Hinting a glyph only for its width is slow, so the latest widths are kept. */
	struct hard_advance {
		uint32_t glyph;
		int size, advance;
	} hard_advances[128];
	FT_StreamRec stream;
	struct stat status; /* of the file, when it was opened */
	const void *data;
	int index, weight; /* from the face_source */
	bool is_bold;
	bool has_bold_instance; /* not bold, but its weight axis reaches bold */
	bool has_pictures;	/* has colour glyphs, such as emoji */

	/* Managed by struct scanout_fonts and its texts. */
	struct face *next;
	uint64_t serial;
	uint64_t bold_of; /* in a bold instance, the serial of its base face */
	size_t users;
	char name[];
};

struct face *face_open(FT_Library library, const char *name, const struct face_source *source,
		       struct scanout_error *error);
/* Opens the same font in bold, with its other axes unchanged. */
struct face *face_open_bold(FT_Library library, const struct face *face);
void face_close(struct face *face);

bool face_is_file(const struct face *face, const struct stat *status,
		  const struct face_source *source);
bool face_has(const struct face *face, uint32_t code);
/* A bitmap font has only the sizes of its strikes. */
bool face_is_bitmap(const struct face *face);
/* Returns how much to widen strokes for synthetic bold, or 0 if none is needed. */
int face_thickening(const struct face *face, struct style style);
/* A strike is one of the sizes of a bitmap font. */
int face_strike_size(const struct face *face, int strike);
/* Returns the nearest style that the face can draw. */
struct style face_style(const struct face *face, struct style wanted);
hb_font_t *face_shaper(const struct face *face, struct style style);
int face_advance(const struct face *face, uint32_t code, struct style style);

#endif
