/* SPDX-License-Identifier: MIT */
/*
 * Anti-aliased UTF-8 text in any script. A text is laid out once, and can then be measured and
 * drawn any number of times. docs/text.md has the rules for fonts, wrapping and odd characters.
 */
#ifndef SCANOUT_TEXT_H
#define SCANOUT_TEXT_H

#include <scanout/canvas.h>

#define SCANOUT_MAX_TEXT_BYTES (256 << 10)
#define SCANOUT_MAX_TEXT_SIZE  8192

/*
 * Open fonts, and a cache of their glyphs. It must outlive the texts that are made with it, and
 * together with them it counts as one object, for one thread at a time.
 */
struct scanout_fonts;
struct scanout_text;

enum scanout_align {
	SCANOUT_ALIGN_START, /* left, or right for a paragraph that reads from the right */
	SCANOUT_ALIGN_LEFT,
	SCANOUT_ALIGN_CENTER,
	SCANOUT_ALIGN_RIGHT,
};

/* What happens when a text needs more lines than it may have. */
enum scanout_overflow {
	SCANOUT_OVERFLOW_ELLIPSIS, /* The last line ends with an ellipsis, after a whole cluster. */
	/* The text gets smaller until it fits with whole words, but not under 4 pixels. */
	SCANOUT_OVERFLOW_SHRINK,
};

struct scanout_text_options {
	double size; /* the em, in pixels; 0 is 16 */
	/*
	 * The name of an attached font; or a file, if it has a '/' or ends as a font file does;
	 * or an installed family, such as "Noto Serif:bold". NULL or "" is the built-in font. A
	 * bitmap font is drawn at the nearest size that it has.
	 */
	const char *font;
	int width; /* of the box, which lines wrap to; 0 is that of the longest line, unwrapped */
	enum scanout_align align;
	bool hard_edges; /* fit letters to whole pixels, at a whole size, with no anti-aliasing */
	int lines;	 /* the most that it may have; 0 is any number */
	enum scanout_overflow overflow;
	bool bold; /* take the typeface's bold if that is installed, and else thicken the letters */
	/* Drawn under the letters, 1/24 line down and to the right. Colour emoji cast none. */
	struct scanout_color shadow;
	uint64_t reserved[5];
};

/* In pixels, from the top left corner of the text's box. */
struct scanout_text_metrics {
	int width, height;
	int baseline;	 /* of the first line: letters stand on the row above this one */
	int line_height; /* from one baseline to the next */
	int lines;
	struct scanout_rect ink; /* holds all that is drawn, which may reach out of the box */
	bool from_right;	 /* whether its first paragraph reads from the right */
	int reserved[6];
};

/* Creates an empty set of fonts. It is quick, and opens no file. */
SCANOUT_API struct scanout_fonts *scanout_fonts_create(struct scanout_error *error);

/* Frees the fonts and their glyphs. Destroy the texts that were made with them first. */
SCANOUT_API void scanout_fonts_destroy(struct scanout_fonts *fonts);

/* Gives a name to a font in memory, which must outlive `fonts`. The latest use of a name wins. */
SCANOUT_API bool scanout_fonts_attach(struct scanout_fonts *fonts, const char *name,
				      const void *data, size_t size, struct scanout_error *error);

/*
 * Lays out `string` as a new text. Any bytes will do: invalid UTF-8 shows as U+FFFD, and a control
 * character as ^[ or the like.
 */
SCANOUT_API struct scanout_text *scanout_text_create(struct scanout_fonts *fonts,
						     const char *string,
						     const struct scanout_text_options *options,
						     struct scanout_error *error);

/* Frees the text. */
SCANOUT_API void scanout_text_destroy(struct scanout_text *text);

/* Returns the size of the text's box, its baseline and the bounds of its ink. */
SCANOUT_API struct scanout_text_metrics scanout_text_measure(const struct scanout_text *text);

/*
 * Draws the text with the top left corner of its box at (x, y). Only glyphs that meet the clip are
 * rasterised.
 */
SCANOUT_API void scanout_draw_text(struct scanout_canvas *canvas, const struct scanout_text *text,
				   int x, int y, struct scanout_color color);

#endif
