/* SPDX-License-Identifier: MIT */
/* Accepts the clients of a socket, and keeps their number within a limit. */
#ifndef CLI_CONTROL_LISTENER_H
#define CLI_CONTROL_LISTENER_H

#include <stddef.h>

#include "cli/common/loop.h"

/* The first member of a protocol's client. */
struct connection {
	struct listener *listener;
	struct connection *next;
	struct callback callback;
	int fd;
};

struct listener_kind {
	size_t client_size, most_clients;
	/* Sets up a client, which is all zero after its connection. */
	void (*greet)(struct connection *connection);
	void (*serve)(void *client);
	/* Past the limit, gives the one to drop. With NULL, newcomers wait. */
	struct connection *(*choose_spare)(struct listener *listener);
	/* The client is about to be closed and freed. */
	void (*part)(struct connection *connection);
};

/* All zero is not listening. */
struct listener {
	const struct listener_kind *kind;
	struct loop *loop;
	struct callback callback;
	int fd;
	bool is_listening;
	struct connection *connections; /* newest first */
	size_t count;
};

/* Binds and listens. A name in the file system is for its owner alone. A failure sets errno. */
bool listener_open(struct listener *listener, const struct listener_kind *kind, struct loop *loop,
		   const void *address, size_t size);
/* Closes the socket. Its clients are still served. */
void listener_stop(struct listener *listener);
/* Drops them too. */
void listener_close(struct listener *listener);

void connection_drop(struct connection *connection);

#endif
