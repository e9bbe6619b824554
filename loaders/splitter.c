// SPDX-License-Identifier: MIT
/* Buffers a byte stream, and cuts it into whole pictures. */
#include <scanout/splitter.h>

#include <string.h>

#include "base/array.h"
#include "loaders/frame_ends.h"

struct scanout_splitter {
	uint8_t *bytes;
	size_t size, capacity;
	size_t start;	/* Where `parse` begins. Nothing before it is needed. */
	size_t overlap; /* Bytes from `start` on that were in a frame already returned. */
	bool has_ended;
	struct parse parse;
	struct scanout_splitter_counts counts;

	/* An ending that a frame lacks is written over the bytes after it, until the next call. */
	struct {
		size_t at, size;
		uint8_t bytes[MAX_ENDING_SIZE];
	} covered;
};

struct scanout_splitter *scanout_splitter_create(struct scanout_error *error)
{
	struct scanout_splitter *splitter = calloc(1, sizeof(*splitter));

	if (!splitter)
		fail_memory(error);
	return splitter;
}

void scanout_splitter_destroy(struct scanout_splitter *splitter)
{
	if (splitter)
		free(splitter->bytes);
	free(splitter);
}

static void uncover(struct scanout_splitter *splitter)
{
	if (splitter->covered.size)
		memcpy(splitter->bytes + splitter->covered.at, splitter->covered.bytes,
		       splitter->covered.size);
	splitter->covered.size = 0;
}

static void add_ending(struct scanout_splitter *splitter)
{
	const struct parse *parse = &splitter->parse;
	size_t at = splitter->start + parse->at;

	splitter->covered.at = at;
	splitter->covered.size = parse->ending_size;
	memcpy(splitter->covered.bytes, splitter->bytes + at, parse->ending_size);
	memcpy(splitter->bytes + at, parse->ending, parse->ending_size);
}

bool scanout_splitter_push(struct scanout_splitter *splitter, const void *bytes, size_t size,
			   struct scanout_error *error)
{
	uint8_t *larger;

	if (!size)
		return true;
	uncover(splitter);
	if (splitter->start) {
		splitter->size -= splitter->start;
		memmove(splitter->bytes, splitter->bytes + splitter->start, splitter->size);
		splitter->start = 0;
	}
	larger = array_reserve(splitter->bytes, &splitter->capacity,
			       splitter->size + size + MAX_ENDING_SIZE, 1, error);
	if (!larger)
		return false;
	splitter->bytes = larger;
	memcpy(larger + splitter->size, bytes, size);
	splitter->size += size;
	splitter->has_ended = false;
	return true;
}

void scanout_splitter_end(struct scanout_splitter *splitter)
{
	splitter->has_ended = true;
}

static void move_on(struct scanout_splitter *splitter, size_t step)
{
	size_t given = MIN(step, splitter->overlap);

	splitter->counts.skipped_bytes += step - given;
	splitter->overlap -= given;
	splitter->start += step;
	if (splitter->parse.kind)
		splitter->parse = (struct parse){ 0 };
}

const void *scanout_splitter_take(struct scanout_splitter *splitter, size_t *size)
{
	struct parse *parse = &splitter->parse;

	uncover(splitter);
	while (splitter->start < splitter->size) {
		const uint8_t *frame = splitter->bytes + splitter->start;
		size_t left = splitter->size - splitter->start;
		enum outcome outcome = frame_walk(parse, frame, left, splitter->has_ended);

		if (outcome == UNFINISHED && left <= MAX_FRAME_SIZE)
			break;
		if (outcome == WHOLE) {
			*size = parse->at + parse->ending_size;
			if (parse->ending)
				add_ending(splitter);
			splitter->overlap = MAX(splitter->overlap, parse->at);
			splitter->counts.frames++;
			move_on(splitter, parse->resume);
			return frame;
		}
		splitter->counts.broken_frames += parse->kind != 0;
		move_on(splitter, parse->kind ? MIN(parse->resume, left) : 1);
	}
	return NULL;
}

const struct scanout_splitter_counts *
scanout_splitter_counts(const struct scanout_splitter *splitter)
{
	return &splitter->counts;
}
