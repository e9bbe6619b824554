// SPDX-License-Identifier: MIT
/* No output crashes or hangs the terminal. A byte 0xfe resizes it to the two bytes that follow. */
#include <stdlib.h>
#include <string.h>

#include "cli/terminal/emulator.h"
#include "tests/fuzz/fuzz.h"

#define MAX_SIDE 40

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	static struct scanout_cell cells[MAX_SIDE * MAX_SIDE];
	struct emulator *emulator = emulator_create(20, 10, -1, NULL);

	while (size) {
		const uint8_t *mark = memchr(data, 0xfe, size);
		size_t length = mark ? (size_t)(mark - data) : size;

		emulator_write(emulator, (const char *)data, length);
		emulator_copy_cells(emulator, true, cells);
		if (size - length < 3)
			break;
		if (!emulator_resize(emulator, 1 + mark[1] % MAX_SIDE, 1 + mark[2] % MAX_SIDE,
				     NULL))
			abort();
		data += length + 3;
		size -= length + 3;
	}
	emulator_destroy(emulator);
	return 0;
}
