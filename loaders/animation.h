/* SPDX-License-Identifier: MIT */
/* Frames painted over one another on a screen of the picture's size, as GIF and WebP have them. */
#ifndef LOADERS_ANIMATION_H
#define LOADERS_ANIMATION_H

#include "loaders/load.h"

/* What becomes of a frame's area when its time is up. */
enum disposal {
	DISPOSE_KEEP,
	DISPOSE_CLEAR,
	DISPOSE_RESTORE
};

struct frame {
	struct scanout_rect area; /* may overhang the screen */
	enum disposal disposal;
	int delay; /* milliseconds, as stored */
};

/* What a format has found out about its frames. */
struct frame_sequence {
	/* Paints the frame at `position`, after animation_place(), and moves on to the next. */
	bool (*paint)(struct load *load, off_t *position);
	off_t start;
	int plays;	      /* 0 is for ever */
	bool restores;	      /* whether any frame has DISPOSE_RESTORE */
	uint64_t frame_bytes; /* the most that painting a frame takes */
	int64_t frame_pixels; /* One step decodes at most this many, which may be more than show. */
};

/* In place of load_begin(). It pushes the first frame. */
bool animation_begin(struct load *load, const struct frame_sequence *sequence);

/* Paints the next frame and, only if that worked, pushes it. */
bool animation_step(struct load *load);

/* Disposes of the last frame, and gives the screen to paint this one on. */
uint32_t *animation_place(struct load *load, const struct frame *frame);

/* These two accept NULL. */
int animation_delay(const struct animation *animation);
void animation_destroy(struct animation *animation);

#endif
