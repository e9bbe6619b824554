/* SPDX-License-Identifier: MIT */
/*
 * An animation's frames are painted over one another on a screen of the picture's size, as GIF and
 * WebP have them.
 */
#ifndef LOADERS_ANIMATION_H
#define LOADERS_ANIMATION_H

#include "loaders/load.h"

/* What happens to a frame's area when its delay is over. */
enum disposal {
	DISPOSE_KEEP,
	DISPOSE_CLEAR,
	DISPOSE_RESTORE
};

struct frame {
	struct scanout_rect area; /* May overhang the screen. */
	enum disposal disposal;
	int delay; /* Milliseconds, as stored. */
};

/* A format's description of its frames. */
struct frame_sequence {
	/* Calls animation_place(), paints the frame at `position`, and advances `position`. */
	bool (*paint)(struct load *load, off_t *position);
	off_t start;
	int plays;	      /* 0 loops for ever. */
	bool restores;	      /* Some frame has DISPOSE_RESTORE. */
	uint64_t frame_bytes; /* The most memory that painting a frame takes. */
	int64_t frame_pixels; /* The most pixels that one step decodes, visible or not. */
	/* Optional state across frames. The animation owns it once `load->animation` is set. */
	void *decoder;
	void (*destroy_decoder)(void *decoder);
};

/* Replaces load_begin() for an animation, and pushes the first frame. */
bool animation_begin(struct load *load, const struct frame_sequence *sequence);

/* Paints the next frame and, only if that worked, pushes it. */
bool animation_step(struct load *load);

/* Disposes of the last frame, and returns the screen to paint `frame` on. */
uint32_t *animation_place(struct load *load, const struct frame *frame);

void *animation_decoder(const struct animation *animation);

/* Both accept NULL. */
int animation_delay(const struct animation *animation);
void animation_destroy(struct animation *animation);

/* Skips the whole plays that fit in the time, but never the last. Returns the time skipped. */
int64_t animation_skip_plays(struct animation *animation, int64_t milliseconds);

#endif
