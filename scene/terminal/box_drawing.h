/* SPDX-License-Identifier: MIT */
/* Draws the characters that must join their neighbours to the cell's size, with no font. */
#ifndef SCENE_TERMINAL_BOX_DRAWING_H
#define SCENE_TERMINAL_BOX_DRAWING_H

#include <scanout/canvas.h>

/* A cell's glyph is drawn in black, so any other colour means an emoji. */
#define INK ((struct scanout_color){ .a = 255 })

/* The thickness of a light line in a cell of this size. */
int box_line_thickness(int width, int height);

/*
 * Draws a box, block, scan-line or Braille character in black on a clear ARGB8888 canvas, which is
 * the cell. Returns false for any other character.
 */
bool box_draw(struct scanout_canvas *cell, uint32_t code, bool hard_edges);

#endif
