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
	const char *path; /* For a font in memory, errors call it this. */
	int index;	  /* This picks a font from a collection. */
	const void *data;
	size_t size;
	const struct face *twin; /* Its open file is read, in place of `path`. */
	int weight; /* Unless 0, a variable font is set to this, or as near as it goes. */
};

struct face {
	FT_Face glyphs;
	int glyph_size; /* `glyphs` is set to this size. */
	hb_font_t *shaper;
	hb_font_t *hard_shaper; /* Whoever opens the face gives it this. */
	/* Hinting a glyph only for its width is slow, so the latest widths are kept. */
	struct hard_advance {
		uint32_t glyph;
		int size, advance;
	} hard_advances[128];
	FT_StreamRec stream;
	struct stat status; /* Its file was like this when it was opened. */
	const void *data;
	int index, weight; /* As its source had them. */
	bool is_bold;
	bool has_bold_instance; /* It is not bold, but its weight axis goes that far. */
	bool has_pictures;	/* Its glyphs are in colour, as emoji are. */

	/* These are for the list that it is in. */
	struct face *next;
	uint64_t serial;
	uint64_t bold_of; /* For the bold instance of another face, that one's serial. */
	size_t users;
	char name[];
};

struct face *face_open(FT_Library library, const char *name, const struct face_source *source,
		       struct scanout_error *error);
/* The same font, with every axis but the weight left as it is. */
struct face *face_open_bold(FT_Library library, const struct face *face);
void face_close(struct face *face);

bool face_is_file(const struct face *face, const struct stat *status,
		  const struct face_source *source);
bool face_has(const struct face *face, uint32_t code);
/* Such a font has only the sizes of its strikes. */
bool face_is_bitmap(const struct face *face);
/* A face that is not bold itself is made to look so by widening its strokes this much. */
int face_thickening(const struct face *face, struct style style);
/* A strike is one of the sizes of a bitmap font. */
int face_strike_size(const struct face *face, int strike);
/* This gives the nearest style that the face can draw. */
struct style face_style(const struct face *face, struct style wanted);
hb_font_t *face_shaper(const struct face *face, struct style style);
int face_advance(const struct face *face, uint32_t code, struct style style);

#endif
