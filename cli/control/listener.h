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
	/* Initialises a new client, which is zeroed apart from its connection. */
	void (*greet)(struct connection *connection);
	void (*serve)(void *client);
	/* Returns the connection to drop when over the limit, or NULL to make new ones wait. */
	struct connection *(*choose_victim)(struct listener *listener);
	/* Called before the client is closed and freed. */
	void (*part)(struct connection *connection);
};

/* A zeroed listener is not listening. */
struct listener {
	const struct listener_kind *kind;
	struct loop *loop;
	struct callback callback;
	int fd;
	bool is_listening;
	struct connection *connections; /* newest first */
	size_t count;
};

/* Binds and listens. A socket in the file system gets mode 0600. Sets errno on failure. */
bool listener_open(struct listener *listener, const struct listener_kind *kind, struct loop *loop,
		   const void *address, size_t size);
/* Closes the socket. Its clients are still served. */
void listener_stop(struct listener *listener);
/* Closes the socket and drops its clients. */
void listener_close(struct listener *listener);

void connection_drop(struct connection *connection);

#endif
