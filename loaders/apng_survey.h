/* SPDX-License-Identifier: MIT */
/* One walk over an APNG's chunks counts its frames, and checks all but their pixels. */
#ifndef LOADERS_APNG_SURVEY_H
#define LOADERS_APNG_SURVEY_H

#include "loaders/animation.h"
#include "loaders/png_chunks.h"

/* fcTL and fdAT start with their place in the order of both. */
#define SEQUENCE_SIZE 4

struct apng_frame {
	struct frame frame;
	bool blends;
};

struct apng_survey {
	struct frame_sequence sequence;
	struct scanout_rect screen;
	struct png_chunk header, palette, transparency;
	int count; /* This counts the frames that are whole. */
	uint32_t next_number;
	bool is_animated, has_flaw, is_broken;
	bool past_header, starts_with_default;
	bool in_frame, frame_has_data;
	bool uncovers; /* Some of the screen may be clear, whatever the frames hold. */
};

/* This reads an fcTL, and fails if that is damaged or its frame is not within the screen. */
bool apng_read_control(FILE *file, const struct png_chunk *chunk, struct scanout_rect screen,
		       struct apng_frame *frame);

/* `survey` starts zeroed, and is shown each chunk in turn. */
void apng_note(struct apng_survey *survey, FILE *file, const struct png_chunk *chunk);

/* If not, the default image is shown, as the standard asks of a broken animation too. */
static inline bool apng_plays(const struct apng_survey *survey)
{
	return survey->is_animated && !survey->is_broken &&
	       survey->count > (survey->starts_with_default ? 1 : 0);
}

#endif
