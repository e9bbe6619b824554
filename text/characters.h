/* SPDX-License-Identifier: MIT */
/* A string becomes characters in reading order, each with its direction, script and face. */
#ifndef TEXT_CHARACTERS_H
#define TEXT_CHARACTERS_H

#include <fribidi.h>

#include "text/fonts.h"

struct character {
	struct face *face;
	hb_script_t script;
	bool from_right; /* its paragraph is right-to-left */
	/* Wrapping fills these in. A cluster is what HarfBuzz shapes as one piece. */
	bool starts_cluster, may_start_line;
	int hyphen_advance; /* A soft hyphen takes this much room if a line ends with it. */
	int64_t advance;
};

/* The arrays are separate, as FriBidi and HarfBuzz want them. Each paragraph ends with '\n'. */
struct characters {
	int count;
	struct character *list;
	uint32_t *codes;
	FriBidiCharType *types;
	FriBidiLevel *levels;
	FriBidiStrIndex *order; /* scratch space for one line's visual order */
};

/* A range holds the characters start <= i < end. */
struct range {
	int start, end;
};

/* `characters` starts as all zero, and needs finishing even after a failure. */
bool characters_read(struct characters *characters, const char *string, struct scanout_fonts *fonts,
		     struct face *face, struct style style, struct scanout_error *error);
void characters_finish(struct characters *characters);

/* Returns the part of `range` before the first `code`, or all of it if there is none. */
struct range range_until(const struct characters *characters, struct range range, uint32_t code);

/* Whether two neighbours can be shaped together. */
bool in_same_run(const struct characters *characters, int a, int b);

/* Leaves the run's glyphs in `buffer`, from left to right. Letters join only within `line`. */
bool shape_run(const struct characters *characters, struct range run, struct range line,
	       struct style style, hb_buffer_t *buffer, struct scanout_error *error);

#endif
