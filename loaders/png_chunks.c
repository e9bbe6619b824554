// SPDX-License-Identifier: MIT
/* Reads PNG chunk headers, and checks CRCs. */
#include "loaders/png_chunks.h"

/* The table has what four bits of input do to the CRC. */
#define BIT(crc)     ((crc) >> 1 ^ ((crc) % 2 ? 0xedb88320U : 0))
#define NIBBLE(bits) BIT(BIT(BIT(BIT(bits))))
#define FOUR(first)  NIBBLE(first), NIBBLE((first) + 1), NIBBLE((first) + 2), NIBBLE((first) + 3)

uint32_t chunk_crc(uint32_t crc, const uint8_t *bytes, size_t size)
{
	static const uint32_t table[] = { FOUR(0U), FOUR(4U), FOUR(8U), FOUR(12U) };

	crc = ~crc;
	for (size_t i = 0; i < size; i++) {
		crc ^= bytes[i];
		crc = crc >> 4 ^ table[crc & 15];
		crc = crc >> 4 ^ table[crc & 15];
	}
	return ~crc;
}

bool chunk_next(FILE *file, off_t *position, struct png_chunk *chunk)
{
	uint8_t head[CHUNK_HEAD_SIZE];

	if (!read_at(file, *position, head, sizeof(head)) || !head[4])
		return false;
	memcpy(chunk->type, head + 4, sizeof(chunk->type));
	chunk->data = (struct file_range){ *position + CHUNK_HEAD_SIZE, be32(head) };
	*position = chunk->data.start + chunk->data.size + CHUNK_CRC_SIZE;
	return true;
}

bool chunk_read(FILE *file, const struct png_chunk *chunk, uint8_t *data, size_t size)
{
	uint8_t crc[CHUNK_CRC_SIZE];

	return chunk->data.size == (off_t)size && read_at(file, chunk->data.start, data, size) &&
	       read_next(file, crc, sizeof(crc)) &&
	       be32(crc) == chunk_crc(chunk_crc(0, chunk->type, sizeof(chunk->type)), data, size);
}
