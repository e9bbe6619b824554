// SPDX-License-Identifier: MIT
/* Any bytes on the control socket are answered, and then the connection ends. */
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "cli/control/protocol.h"
#include "tests/fuzz/splash.h"

struct reader {
	struct callback callback;
	bool has_ended, has_heard;
};

static void read_replies(void *context)
{
	struct reader *reader = context;
	char text[4096];
	ssize_t size = read(reader->callback.fd, text, sizeof(text));

	if (size > 0 && !reader->has_heard && memcmp(text, "ok ", 3) != 0 &&
	    memcmp(text, "error ", 6) != 0)
		abort();
	reader->has_heard = true;
	reader->has_ended = size <= 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct reader reader = { 0 };
	struct sockaddr_un address;
	struct splash splash;
	int fd;

	/* No path may lead out of the current folder. */
	if (memchr(data, '/', size))
		return -1;
	splash_begin(&splash);
	fd = socket(AF_UNIX, SOCK_STREAM, 0);
	if (!protocol_address(&address, NULL) ||
	    connect(fd, (struct sockaddr *)&address, sizeof(address)) ||
	    write(fd, data, size) != (ssize_t)size || shutdown(fd, SHUT_WR))
		abort();
	loop_add(&splash.runner.loop, &reader.callback, fd, read_replies, &reader);
	while (!reader.has_ended && !runner_is_stopped(&splash.runner))
		run_turn(&splash.runner);
	loop_remove(&splash.runner.loop, &reader.callback);
	splash_end(&splash);
	close(fd);
	return 0;
}
