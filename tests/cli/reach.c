// SPDX-License-Identifier: MIT
/* For LD_PRELOAD: from inside the SVG converter's sandbox, says what it can do to $REACH. */
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

__attribute__((visibility("default"))) void rsvg_handle_set_dpi(void *handle, double dpi);

void rsvg_handle_set_dpi(void *handle, double dpi)
{
	const char *path = getenv("REACH");

	(void)handle;
	(void)dpi;
	if (path)
		fprintf(stderr, "read=%d write=%d socket=%d", open(path, O_RDONLY) >= 0,
			open(path, O_WRONLY) >= 0, socket(AF_INET, SOCK_STREAM, 0) >= 0);
	_exit(EXIT_SUCCESS);
}
