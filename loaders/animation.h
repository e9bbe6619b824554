/* SPDX-License-Identifier: MIT */
/*
 * An animation's frames are painted over one another on a screen of the picture's size, as GIF and
 * WebP have them.
 */
#ifndef LOADERS_ANIMATION_H
#define LOADERS_ANIMATION_H

#include "loaders/load.h"

/* A disposal says what becomes of a frame's area when its time is up. */
enum disposal {
	DISPOSE_KEEP,
	DISPOSE_CLEAR,
	DISPOSE_RESTORE
};

struct frame {
	struct scanout_rect area; /* It may overhang the screen. */
	enum disposal disposal;
	int delay; /* It is in milliseconds, as stored. */
};

/* A sequence holds what a format has found out about its frames. */
struct frame_sequence {
	/*
	 * This paints the frame at `position`, after animation_place(), and moves on to the next.
	 */
	bool (*paint)(struct load *load, off_t *position);
	off_t start;
	int plays;	      /* A count of 0 is for ever. */
	bool restores;	      /* Some frame has DISPOSE_RESTORE. */
	uint64_t frame_bytes; /* Painting a frame takes at most this much. */
	int64_t frame_pixels; /* One step decodes at most this many, which may be more than show. */
	/* A decoder that lasts from frame to frame is the animation's, once the load has one. */
	void *decoder;
	void (*destroy_decoder)(void *decoder);
};

/* A format calls this in place of load_begin(). It pushes the first frame. */
bool animation_begin(struct load *load, const struct frame_sequence *sequence);

/* This paints the next frame and, only if that worked, pushes it. */
bool animation_step(struct load *load);

/* This disposes of the last frame, and gives the screen to paint this one on. */
uint32_t *animation_place(struct load *load, const struct frame *frame);

void *animation_decoder(const struct animation *animation);

/* These two accept NULL. */
int animation_delay(const struct animation *animation);
void animation_destroy(struct animation *animation);

/* This passes over the whole plays that fit in that time, but never the last, and gives their time.
 */
int64_t animation_skip_plays(struct animation *animation, int64_t milliseconds);

#endif
