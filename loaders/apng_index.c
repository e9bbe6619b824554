// SPDX-License-Identifier: MIT
/* Validates the order and contents of acTL, fcTL and fdAT chunks. */
#include "loaders/apng_index.h"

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

static void note_header(struct apng_index *index, FILE *file, const struct png_chunk *chunk)
{
	uint8_t data[IHDR_SIZE];

	if (chunk_is(chunk, "IHDR") && chunk_read(file, chunk, data, IHDR_SIZE)) {
		index->header = *chunk;
		index->screen = (struct scanout_rect){ 0, 0, number_at(data), number_at(data + 4) };
	} else if (chunk_is(chunk, "PLTE")) {
		index->palette = *chunk;
	} else if (chunk_is(chunk, "tRNS")) {
		index->transparency = *chunk;
	} else if (chunk_is(chunk, "acTL")) {
		/* acTL's frame count is not used, since a writer to a pipe cannot know it. */
		index->is_animated = chunk_read(file, chunk, data, ACTL_SIZE);
		index->is_broken |= !index->is_animated;
		index->sequence.plays = index->is_animated ? number_at(data + 4) : 0;
	}
}

static bool is_in_order(struct apng_index *index, FILE *file, const struct png_chunk *chunk)
{
	uint8_t number[SEQUENCE_SIZE];

	return chunk->data.size >= SEQUENCE_SIZE &&
	       read_at(file, chunk->data.start, number, sizeof(number)) &&
	       be32(number) == index->next_number++;
}

/* Only the chunk that follows a frame shows that no more of it is to come. */
static bool end_frame(struct apng_index *index)
{
	if (!index->in_frame)
		return true;
	if (!index->frame_has_data || index->count == INT_MAX)
		return false;
	index->count++;
	index->in_frame = index->frame_has_data = false;
	return true;
}

static bool start_frame(struct apng_index *index, FILE *file, const struct png_chunk *chunk)
{
	struct apng_frame control;
	bool fills;

	if (!is_in_order(index, file, chunk) ||
	    !apng_read_control(file, chunk, index->screen, &control))
		return false;
	fills = rect_equal(control.frame.area, index->screen);
	if (!index->count) {
		index->sequence.start = chunk->data.start - CHUNK_HEAD_SIZE;
		index->starts_with_default = !index->past_header;
		index->uncovers = !fills;
	}
	index->uncovers |= control.frame.disposal != DISPOSE_KEEP;
	index->sequence.restores |= control.frame.disposal == DISPOSE_RESTORE;
	index->in_frame = true;
	return fills || index->past_header;
}

static bool note_frames(struct apng_index *index, FILE *file, const struct png_chunk *chunk)
{
	bool in_default = index->starts_with_default && !index->count;

	if (chunk_is(chunk, "fcTL"))
		return end_frame(index) && start_frame(index, file, chunk);
	if (chunk_is(chunk, "IEND"))
		return end_frame(index);
	if (chunk_is(chunk, "IDAT")) {
		index->frame_has_data = index->in_frame;
		return in_default || !index->in_frame;
	}
	if (chunk_is(chunk, "fdAT")) {
		index->frame_has_data = true;
		return index->in_frame && !in_default && is_in_order(index, file, chunk);
	}
	return true;
}

void apng_note(struct apng_index *index, FILE *file, const struct png_chunk *chunk)
{
	index->past_header |= chunk_is(chunk, "IDAT");
	if (!index->past_header)
		note_header(index, file, chunk);
	if (!index->has_flaw && (index->is_animated || !index->past_header))
		index->has_flaw = !note_frames(index, file, chunk);
	/* Until its end is there, a flaw may be where the file is cut off. */
	index->is_broken |= index->is_animated && index->has_flaw && chunk_is(chunk, "IEND");
}
