/* SPDX-License-Identifier: MIT */
/* Fits a text in its lines, by a smaller size or an ellipsis. Lengths are in SUBPIXELS. */
#ifndef TEXT_FIT_H
#define TEXT_FIT_H

#include "text/characters.h"

/* The room that a text has, and how it is set. */
struct setting {
	struct scanout_fonts *fonts;
	struct face *face;
	struct style style;
	int64_t width; /* 0 is any width. */
	int lines;     /* 0 is any number. */
};

int64_t setting_tab_width(const struct setting *setting);

/* Lowers the size in the style to the largest at which the characters fit. */
bool fit_by_shrinking(struct characters *characters, struct setting *setting,
		      struct scanout_error *error);

/*
 * `line` is the rest of a paragraph. It is cut to what fits, and the character after that becomes
 * an ellipsis, which is then its last.
 */
bool fit_with_ellipsis(struct characters *characters, struct range *line,
		       const struct setting *setting, struct scanout_error *error);

#endif
