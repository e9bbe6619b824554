// SPDX-License-Identifier: MIT
/* Usage: cells COLUMNS ROWS PIECE. Reads a command's output in pieces, and lists the cells. */
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>

#include "cli/terminal/emulator.h"

int main(int argc, char **argv)
{
	static struct scanout_cell cells[200 * 100];
	static char bytes[1 << 16];
	int columns, rows;
	struct emulator *emulator;

	if (argc != 4)
		return EXIT_FAILURE;
	columns = (int)strtol(argv[1], NULL, 10);
	rows = (int)strtol(argv[2], NULL, 10);
	emulator = emulator_create(columns, rows, open("/dev/null", O_WRONLY), NULL);
	for (size_t size; (size = fread(bytes, 1, strtoul(argv[3], NULL, 10), stdin));)
		emulator_write(emulator, bytes, size);
	emulator_copy_cells(emulator, false, cells);
	emulator_destroy(emulator);
	for (const struct scanout_cell *cell = cells; cell < cells + (ptrdiff_t)columns * rows;
	     cell++)
		printf("%u %u %u %u %u %u\n", cell->codes[0], cell->codes[1], cell->codes[2],
		       cell->style, scanout_color_to_argb(cell->color),
		       scanout_color_to_argb(cell->background));
	return EXIT_SUCCESS;
}
