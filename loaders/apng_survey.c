// SPDX-License-Identifier: MIT
#include "loaders/apng_survey.h"

#include <limits.h>

#define ACTL_SIZE 8
#define FCTL_SIZE 26

static int number_at(const uint8_t *data)
{
	return (int)MIN(be32(data), INT_MAX);
}

bool apng_read_control(FILE *file, const struct png_chunk *chunk, struct scanout_rect screen,
		       struct apng_frame *frame)
{
	static const enum disposal disposals[] = { DISPOSE_KEEP, DISPOSE_CLEAR, DISPOSE_RESTORE };
	uint8_t data[FCTL_SIZE];
	struct scanout_rect area;
	int per_second;

	if (!chunk_read(file, chunk, data, sizeof(data)) || data[24] >= ARRAY_SIZE(disposals) ||
	    data[25] > 1)
		return false;
	area = (struct scanout_rect){ number_at(data + 12), number_at(data + 16),
				      number_at(data + 4), number_at(data + 8) };
	per_second = be16(data + 22) ? be16(data + 22) : 100;
	*frame = (struct apng_frame){
		.frame = { .area = area,
			   .disposal = disposals[data[24]],
			   .delay = (be16(data + 20) * 1000 + per_second / 2) / per_second },
		.blends = data[25],
	};
	return area.width && area.height && area.x <= screen.width - area.width &&
	       area.y <= screen.height - area.height;
}

static void note_header(struct apng_survey *survey, FILE *file, const struct png_chunk *chunk)
{
	uint8_t data[IHDR_SIZE];

	if (chunk_is(chunk, "IHDR") && chunk_read(file, chunk, data, IHDR_SIZE)) {
		survey->header = *chunk;
		survey->screen =
			(struct scanout_rect){ 0, 0, number_at(data), number_at(data + 4) };
	} else if (chunk_is(chunk, "PLTE")) {
		survey->palette = *chunk;
	} else if (chunk_is(chunk, "tRNS")) {
		survey->transparency = *chunk;
	} else if (chunk_is(chunk, "acTL")) {
		/* Its count of frames is not used, since a writer to a pipe cannot know it. */
		survey->is_animated = chunk_read(file, chunk, data, ACTL_SIZE);
		survey->is_broken |= !survey->is_animated;
		survey->sequence.plays = survey->is_animated ? number_at(data + 4) : 0;
	}
}

static bool is_in_order(struct apng_survey *survey, FILE *file, const struct png_chunk *chunk)
{
	uint8_t number[SEQUENCE_SIZE];

	return chunk->data.size >= SEQUENCE_SIZE &&
	       read_at(file, chunk->data.start, number, sizeof(number)) &&
	       be32(number) == survey->next_number++;
}

/* Only the chunk that follows a frame shows that no more of it is to come. */
static bool end_frame(struct apng_survey *survey)
{
	if (!survey->in_frame)
		return true;
	if (!survey->frame_has_data || survey->count == INT_MAX)
		return false;
	survey->count++;
	survey->in_frame = survey->frame_has_data = false;
	return true;
}

static bool start_frame(struct apng_survey *survey, FILE *file, const struct png_chunk *chunk)
{
	struct apng_frame control;
	bool fills;

	if (!is_in_order(survey, file, chunk) ||
	    !apng_read_control(file, chunk, survey->screen, &control))
		return false;
	fills = rect_equal(control.frame.area, survey->screen);
	if (!survey->count) {
		survey->sequence.start = chunk->data.start - CHUNK_HEAD_SIZE;
		survey->starts_with_default = !survey->past_header;
		survey->uncovers = !fills;
	}
	survey->uncovers |= control.frame.disposal != DISPOSE_KEEP;
	survey->sequence.restores |= control.frame.disposal == DISPOSE_RESTORE;
	survey->in_frame = true;
	return fills || survey->past_header;
}

static bool note_frames(struct apng_survey *survey, FILE *file, const struct png_chunk *chunk)
{
	bool in_default = survey->starts_with_default && !survey->count;

	if (chunk_is(chunk, "fcTL"))
		return end_frame(survey) && start_frame(survey, file, chunk);
	if (chunk_is(chunk, "IEND"))
		return end_frame(survey);
	if (chunk_is(chunk, "IDAT")) {
		survey->frame_has_data = survey->in_frame;
		return in_default || !survey->in_frame;
	}
	if (chunk_is(chunk, "fdAT")) {
		survey->frame_has_data = true;
		return survey->in_frame && !in_default && is_in_order(survey, file, chunk);
	}
	return true;
}

void apng_note(struct apng_survey *survey, FILE *file, const struct png_chunk *chunk)
{
	survey->past_header |= chunk_is(chunk, "IDAT");
	if (!survey->past_header)
		note_header(survey, file, chunk);
	if (!survey->has_flaw && (survey->is_animated || !survey->past_header))
		survey->has_flaw = !note_frames(survey, file, chunk);
	/* Until its end is there, a flaw may be where the file is cut off. */
	survey->is_broken |= survey->is_animated && survey->has_flaw && chunk_is(chunk, "IEND");
}
