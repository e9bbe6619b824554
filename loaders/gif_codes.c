// SPDX-License-Identifier: MIT
/* Transcodes LZW codes to a minimum code size of 8, a byte at a time. */
#include "loaders/gif_codes.h"

#include "base/util.h"

#define MAX_WIDTH    12
#define NARROW_SIZE  8
#define NARROW_CLEAR (1U << NARROW_SIZE)

/* Codes are as wide as the next entry of the table needs. */
static int width_of(uint32_t clear, uint32_t since_clear)
{
	return MIN(32 - __builtin_clz(clear + 1 + since_clear), MAX_WIDTH);
}

static void put(struct bit_queue *queue, uint32_t value, int width)
{
	queue->bits |= value << queue->count;
	queue->count += width;
}

static uint32_t take(struct bit_queue *queue, int width)
{
	uint32_t value = queue->bits & ((1U << width) - 1);

	queue->bits >>= width;
	queue->count = MAX(queue->count - width, 0);
	return value;
}

static bool fill(struct gif_codes *codes, int width)
{
	while (codes->in.count < width) {
		if (!codes->block_left)
			codes->block_left = getc(codes->file);
		if (codes->block_left <= 0) {
			codes->block_left = EOF;
			return false;
		}
		codes->block_left--;
		put(&codes->in, (uint8_t)getc(codes->file), 8);
	}
	return true;
}

static void renumber_one(struct gif_codes *codes)
{
	int width = width_of(codes->clear, codes->since_clear);
	uint32_t code;

	if (!fill(codes, width))
		return;
	code = take(&codes->in, width);
	put(&codes->out,
	    code < codes->clear ? code % NARROW_CLEAR : code - codes->clear + NARROW_CLEAR,
	    width_of(NARROW_CLEAR, codes->since_clear));
	codes->since_clear =
		code == codes->clear ? 0 : MIN(codes->since_clear + 1, 1U << MAX_WIDTH);
}

/* Each byte goes in a block of its own. */
uint8_t gif_codes_next(struct gif_codes *codes)
{
	if (!codes->clear) {
		codes->clear = 1U << (uint8_t)getc(codes->file) % MAX_WIDTH;
		return NARROW_SIZE;
	}
	if (codes->out.count < 8)
		renumber_one(codes);
	codes->length_given = !codes->length_given;
	return codes->length_given ? codes->out.count > 0 : (uint8_t)take(&codes->out, 8);
}
