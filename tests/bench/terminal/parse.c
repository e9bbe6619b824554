// SPDX-License-Identifier: MIT
/* Usage: parse COLUMNS ROWS. libvterm alone reads standard input, and keeps no cell. */
#include <stdlib.h>
#include <unistd.h>

#include <vterm.h>

int main(int argc, char **argv)
{
	static char bytes[4096];
	VTerm *vterm;

	if (argc != 3)
		return EXIT_FAILURE;
	vterm = vterm_new((int)strtol(argv[2], NULL, 10), (int)strtol(argv[1], NULL, 10));
	vterm_set_utf8(vterm, 1);
	vterm_state_reset(vterm_obtain_state(vterm), 1);
	for (ssize_t size; (size = read(STDIN_FILENO, bytes, sizeof(bytes))) > 0;)
		vterm_input_write(vterm, bytes, (size_t)size);
	vterm_free(vterm);
	return EXIT_SUCCESS;
}
