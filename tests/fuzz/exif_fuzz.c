// SPDX-License-Identifier: MIT
/* Fuzzes the EXIF reader. */
#include "tests/fuzz/fuzz.h"

/* EXIF is reached through each of its three wrappers, which are ours to walk too. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	fuzz_picture(data, size, "\xff\xd8\xff");
	fuzz_picture(data, size, "\x89PNG");
	return fuzz_picture(data, size, "RIFF");
}
