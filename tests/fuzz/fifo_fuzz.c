// SPDX-License-Identifier: MIT
/* Any bytes on psplash's FIFO are all read, and only a command of QUIT ends the boot. */
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "tests/fuzz/splash.h"

static bool has_quit(const uint8_t *data, size_t size)
{
	for (size_t at = 0; at + 4 <= size; at++)
		if (!memcmp(data + at, "QUIT", 4) && (!at || !data[at - 1] || data[at - 1] == '\n'))
			return true;
	return false;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct splash splash;
	char path[PATH_MAX];
	int fd, unread;

	splash_begin(&splash);
	snprintf(path, sizeof(path), "%s/psplash_fifo", getenv("PSPLASH_FIFO_DIR"));
	fd = open(path, O_WRONLY);
	if (write(fd, data, size) != (ssize_t)size)
		abort();
	while (!ioctl(fd, FIONREAD, &unread) && unread)
		run_turn(&splash.runner);
	close(fd);
	splash_end(&splash);
	if (splash.machine.state != STATE_BOOTING && !has_quit(data, size))
		abort();
	return 0;
}
