// SPDX-License-Identifier: MIT
/* Fuzzes the PNG loader, with the input's CRCs corrected. */
#include <stdlib.h>

#include "loaders/png_chunks.h"
#include "tests/fuzz/fuzz.h"

/* A changed chunk would seldom get past its CRC. */
static void mend_crcs(uint8_t *file, size_t size)
{
	size_t at = PNG_SIGNATURE_SIZE, frame = CHUNK_HEAD_SIZE + CHUNK_CRC_SIZE;

	while (at + frame <= size && be32(file + at) <= size - at - frame) {
		size_t length = be32(file + at);
		uint32_t crc = chunk_crc(0, file + at + 4, 4 + length);

		at += CHUNK_HEAD_SIZE + length;
		for (int shift = 24; shift >= 0; shift -= 8)
			file[at++] = (uint8_t)(crc >> shift);
	}
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	uint8_t *file = malloc(size + 1);

	if (!file)
		abort();
	mend_crcs(memcpy(file, data, size), size);
	fuzz_picture(file, size, "\x89PNG");
	free(file);
	return 0;
}
