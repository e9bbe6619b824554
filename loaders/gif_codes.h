/* SPDX-License-Identifier: MIT */
/*
 * A GIF may set aside up to 11 bits for its colours, though it has only 256. giflib stops at 8, so
 * the codes of such a frame are renumbered on their way to it.
 */
#ifndef LOADERS_GIF_CODES_H
#define LOADERS_GIF_CODES_H

#include "loaders/bytes.h"

struct bit_queue {
	uint32_t bits;
	int count;
};

/* Initially zero but for `file`, which is positioned at the frame's code size. */
struct gif_codes {
	FILE *file;
	uint32_t clear; /* The file's clear code, the first that is not a colour. */
	uint32_t since_clear;
	int block_left;
	struct bit_queue in, out;
	bool length_given;
};

static inline bool gif_codes_too_wide(int code_size)
{
	return code_size > 8 && code_size <= 11;
}

/* Returns the next byte of the frame as it would be with a code size of 8. */
uint8_t gif_codes_next(struct gif_codes *codes);

#endif
