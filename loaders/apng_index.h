/* SPDX-License-Identifier: MIT */
/* One walk over an APNG's chunks counts its frames, and checks all but their pixels. */
#ifndef LOADERS_APNG_INDEX_H
#define LOADERS_APNG_INDEX_H

#include "loaders/animation.h"
#include "loaders/png_chunks.h"

/* fcTL and fdAT start with a sequence number, from one shared counter. */
#define SEQUENCE_SIZE 4

struct apng_frame {
	struct frame frame;
	bool blends;
};

struct apng_index {
	struct frame_sequence sequence;
	struct scanout_rect screen;
	struct png_chunk header, palette, transparency;
	int count; /* Complete frames. */
	uint32_t next_number;
	bool is_animated, has_flaw, is_broken;
	bool past_header, starts_with_default;
	bool in_frame, frame_has_data;
	bool uncovers; /* Some of the screen may be clear, whatever the frames hold. */
};

/* Reads an fcTL, and fails if that is damaged or its frame is not within the screen. */
bool apng_read_control(FILE *file, const struct png_chunk *chunk, struct scanout_rect screen,
		       struct apng_frame *frame);

/* Call for each chunk in turn, starting with a zeroed `index`. */
void apng_note(struct apng_index *index, FILE *file, const struct png_chunk *chunk);

/* When false, the default image is shown, as the standard also asks for a broken animation. */
static inline bool apng_plays(const struct apng_index *index)
{
	return index->is_animated && !index->is_broken &&
	       index->count > (index->starts_with_default ? 1 : 0);
}

#endif
