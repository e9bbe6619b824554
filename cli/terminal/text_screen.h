/* SPDX-License-Identifier: MIT */
/* One screenful of a terminal's cells. Positions outside it are safe, and change nothing. */
#ifndef CLI_TERMINAL_TEXT_SCREEN_H
#define CLI_TERMINAL_TEXT_SCREEN_H

#include <scanout/cell.h>

/* Cells from `length` on are all `blank`, so that clearing a line costs nothing. */
struct text_line {
	struct scanout_cell *cells;
	int length;
	struct scanout_cell blank;
};

/* A zeroed screen has no cells. Scrolling full-width lines only reorders them. */
struct text_screen {
	struct text_line *lines;
	struct scanout_cell *memory;
	int columns, rows;
};

/* Makes an empty screen and copies `old` into it, from the row `first_row` on. */
bool text_screen_init(struct text_screen *screen, int columns, int rows,
		      const struct text_screen *old, int first_row, struct scanout_error *error);
void text_screen_finish(struct text_screen *screen);

/*
 * Returns a cell in the style of `pen` for the caller to put a character in, or NULL outside the
 * screen. A wide character that loses either half goes altogether.
 */
struct scanout_cell *text_screen_put(struct text_screen *screen, int column, int row,
				     const struct scanout_cell *pen, bool is_wide);
void text_screen_erase(struct text_screen *screen, struct scanout_rect area,
		       const struct scanout_cell *blank);
/* Moves what is in the area up and to the left by so many cells, and blanks the rest of it. */
void text_screen_scroll(struct text_screen *screen, struct scanout_rect area, int up, int left,
			const struct scanout_cell *blank);

/* Writes every cell, row by row. */
void text_screen_copy(const struct text_screen *screen, struct scanout_cell *cells);

#endif
