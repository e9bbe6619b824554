/* SPDX-License-Identifier: MIT */
/* A PNG's chunks are walked without libpng, which knows neither animation nor HDR. */
#ifndef LOADERS_PNG_CHUNKS_H
#define LOADERS_PNG_CHUNKS_H

#include <string.h>

#include "loaders/bytes.h"

#define PNG_SIGNATURE_SIZE 8
#define CHUNK_HEAD_SIZE	   8
#define CHUNK_CRC_SIZE	   4
#define IHDR_SIZE	   13

struct png_chunk {
	uint8_t type[4];
	struct file_range data; /* May run past the end of the file. */
};

static inline bool chunk_is(const struct png_chunk *chunk, const char *type)
{
	return !memcmp(chunk->type, type, sizeof(chunk->type));
}

/* Leaves the file at the chunk's data, and `position` past it. Zeroes end a file too. */
bool chunk_next(FILE *file, off_t *position, struct png_chunk *chunk);

/* Reads the chunk's data. Fails unless it has exactly that size, and the right CRC. */
bool chunk_read(FILE *file, const struct png_chunk *chunk, uint8_t *data, size_t size);

/* A CRC starts from 0, and covers the type and the data. */
uint32_t chunk_crc(uint32_t crc, const uint8_t *bytes, size_t size);

#endif
