/* SPDX-License-Identifier: MIT */
/* librsvg silently omits what it cannot draw, so the markup is scanned for that first. */
#ifndef LOADERS_CONVERTERS_SVG_MARKUP_H
#define LOADERS_CONVERTERS_SVG_MARKUP_H

#include <stdbool.h>

#include <glib.h>

enum lack {
	LACK_LINKED_PICTURE,
	LACK_LINKED_FILE,
	LACK_EMBEDDED_PICTURE,
	LACK_HTML,
	LACK_TEXT_PATH,
	LACK_FLOWED_TEXT,
	LACK_FONT,
	LACK_PAINT,
	LACK_COUNT,
};

struct markup {
	GBytes *bytes;	      /* The file, with its drop shadows spelt out. */
	GHashTable *pictures; /* The set of its pictures' data: addresses. */
	bool lacks[LACK_COUNT];
	bool is_damaged;
};

/* Takes ownership of `file`. Exits with an error if it is not SVG. */
struct markup markup_scan(GBytes *file);

/* Sends one warning that lists everything that will not be drawn. */
void markup_warn(const struct markup *markup);

#endif
