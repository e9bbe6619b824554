// SPDX-License-Identifier: MIT
/* Fuzzes the TGA loader. */
#include "tests/fuzz/fuzz.h"

/* There is no magic number, but no other format has 0 or 1 for its second byte. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	return size > 1 && data[1] <= 1 ? fuzz_picture(data, size, "") : 0;
}
