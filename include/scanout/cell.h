/* SPDX-License-Identifier: MIT */
/*
 * A cell is one character's place on a text screen. A scene's `terminal` statement shows the cells
 * that scanout_player_set_cells() was given. The library reads no escape sequences.
 */
#ifndef SCANOUT_CELL_H
#define SCANOUT_CELL_H

#include <scanout/color.h>

#define SCANOUT_MAX_CELLS_A_SIDE 1000
#define SCANOUT_MAX_TERMINALS	 16 /* `terminal` statements in one scene */

enum scanout_cell_style {
	SCANOUT_CELL_BOLD = 1 << 0,
	SCANOUT_CELL_UNDERLINE = 1 << 1,
	SCANOUT_CELL_STRIKE = 1 << 2,
	SCANOUT_CELL_INVERSE = 1 << 3,
	/* The character also covers the next cell, provided that one is empty. */
	SCANOUT_CELL_WIDE = 1 << 4,
};

/* All zero is an empty cell. */
struct scanout_cell {
	uint32_t codes[3];		 /* a Unicode character and its combining marks, or 0 */
	uint32_t style;			 /* a set of enum scanout_cell_style */
	struct scanout_color color;	 /* clear stands for the statement's `color=` */
	struct scanout_color background; /* clear lets the scene show through */
};

#endif
