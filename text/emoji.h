/* SPDX-License-Identifier: MIT */
/* A colour glyph is a small picture, scaled once to the size of its text. */
#ifndef TEXT_EMOJI_H
#define TEXT_EMOJI_H

#include <scanout/canvas.h>

#include "text/face.h"

/* Fails only if out of memory. `picture` stays NULL for a glyph that has no colours. */
bool emoji_make(struct face *face, uint32_t glyph, int size, struct scanout_canvas **picture,
		struct scanout_rect *ink);

#endif
