// SPDX-License-Identifier: MIT
/* Sends datagrams to Unix sockets, for sd_notify's protocol and for password replies. */
#include "cli/splash/notify.h"

#include <stddef.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/un.h>
#include <unistd.h>

#include "cli/common/report.h"

bool send_datagram(const char *path, const char *first, const char *second)
{
	struct sockaddr_un address = { .sun_family = AF_UNIX };
	size_t length = strlen(path);
	struct iovec parts[] = { { as_writable(first), strlen(first) },
				 { as_writable(second), strlen(second) } };
	struct msghdr message = { &address,
				  (socklen_t)(offsetof(struct sockaddr_un, sun_path) + length),
				  .msg_iov = parts, .msg_iovlen = 2 };
	bool sent;
	int fd;

	if (length > sizeof(address.sun_path))
		return false;
	memcpy(address.sun_path, path, length);
	if (*path == '@') /* in the abstract namespace */
		address.sun_path[0] = '\0';
	fd = socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0);
	if (fd < 0)
		return false;
	/* PID 1's queue can be full for a moment early in boot. */
	setsockopt(fd, SOL_SOCKET, SO_SNDTIMEO, &(struct timeval){ .tv_sec = 2 },
		   sizeof(struct timeval));
	sent = sendmsg(fd, &message, MSG_NOSIGNAL) >= 0;
	close(fd);
	return sent;
}

void notify(const char *state)
{
	const char *path = getenv("NOTIFY_SOCKET");

	if (path)
		send_datagram(path, state, "");
}
