// SPDX-License-Identifier: MIT
/* Any bytes from a terminal are used up, and only an escape that stands alone is the Esc key. */
#include <stdlib.h>

#include <scanout/display.h>

#include "console/keys.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	for (size_t at = 0, used; at < size; at += used) {
		struct keystroke stroke;

		used = key_decode((const char *)data + at, size - at, &stroke);
		if (!used || used > size - at)
			abort();
		if (stroke.key == SCANOUT_KEY_ESCAPE && at + 1 < size &&
		    data[at + 1] != SCANOUT_KEY_ESCAPE)
			abort();
	}
	return 0;
}
