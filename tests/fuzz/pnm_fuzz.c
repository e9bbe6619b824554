// SPDX-License-Identifier: MIT
/* Fuzzes the PNM loader. */
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	return fuzz_picture(data, size, "P");
}
