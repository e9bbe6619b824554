// SPDX-License-Identifier: MIT
/* Fuzzes the splitter of picture streams. */
#include <stdlib.h>

#include <scanout/splitter.h>

#include "tests/fuzz/fuzz.h"

static void take_all(struct scanout_splitter *splitter)
{
	size_t size;

	for (const uint8_t *frame; (frame = scanout_splitter_take(splitter, &size));)
		if (size < 4 || (*frame == 0xff && frame[size - 1] != 0xd9))
			abort();
}

/* The input comes twice, so that its cut end meets a start. Its length picks the pieces' size. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct scanout_splitter *splitter = scanout_splitter_create(NULL);
	size_t piece = size % 61 + 1;

	for (int round = 0; round < 2; round++)
		for (size_t at = 0; at < size; at += piece) {
			scanout_splitter_push(splitter, data + at,
					      size - at < piece ? size - at : piece, NULL);
			take_all(splitter);
		}
	scanout_splitter_end(splitter);
	take_all(splitter);
	scanout_splitter_destroy(splitter);
	return 0;
}
