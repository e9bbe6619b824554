/* SPDX-License-Identifier: MIT */
/* Wrapping decides where lines end, and where tabs lead. Lengths are in SUBPIXELS. */
#ifndef TEXT_WRAP_H
#define TEXT_WRAP_H

#include "text/characters.h"

/* Finds a paragraph's clusters, advances and breaks, for wrap_take_line(). */
bool wrap_measure(struct characters *characters, struct range paragraph, struct style style,
		  hb_buffer_t *buffer, struct scanout_error *error);

/*
 * Takes from `rest` as much as fits, and at least a cluster. Spaces at the break are dropped, and a
 * soft hyphen there becomes a hyphen.
 */
struct range wrap_take_line(struct characters *characters, struct range *rest, int64_t width,
			    int64_t tab_width);

/* The functions below also need a paragraph or a line that has been measured. */
int64_t wrap_width(const struct characters *characters, struct range line, int64_t tab_width);

/* Counts the lines. Returns more than `most` if more are needed or a word would be broken. */
int wrap_count_lines(const struct characters *characters, struct range rest, int64_t width,
		     int64_t tab_width, int most);

/*
 * Returns the end of the longest start of the line that fits, in whole clusters and with no space
 * last.
 */
int wrap_find_cut(const struct characters *characters, struct range line, int64_t width,
		  int64_t tab_width);

static inline int64_t next_tab_stop(int64_t pen, int64_t tab_width)
{
	return (pen / tab_width + 1) * tab_width;
}

#endif
