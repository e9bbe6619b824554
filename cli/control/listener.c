// SPDX-License-Identifier: MIT
/* Binds a Unix socket, accepts connections, and evicts one when over the limit. */
#include "cli/control/listener.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#define RETRY_SECONDS 0.05

void connection_drop(struct connection *connection)
{
	struct listener *listener = connection->listener;
	struct connection **link = &listener->connections;

	while (*link != connection)
		link = &(*link)->next;
	*link = connection->next;
	listener->count--;
	listener->kind->part(connection);
	loop_remove(listener->loop, &connection->callback);
	close(connection->fd);
	free(connection);
}

static bool keep_to_limit(struct listener *listener)
{
	struct connection *victim;

	if (listener->count <= listener->kind->most_clients)
		return true;
	victim = listener->kind->choose_victim(listener);
	if (victim)
		connection_drop(victim);
	return victim;
}

static bool accept_client(struct listener *listener)
{
	int fd = accept4(listener->fd, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC);
	struct connection *connection;

	if (fd < 0)
		return errno == EAGAIN;
	connection = calloc(1, listener->kind->client_size);
	if (!connection) {
		close(fd);
		return false;
	}
	*connection = (struct connection){ listener, listener->connections, .fd = fd };
	listener->connections = connection;
	listener->count++;
	loop_add(listener->loop, &connection->callback, fd, listener->kind->serve, connection);
	listener->kind->greet(connection);
	return true;
}

static void admit(void *context)
{
	struct listener *listener = context;
	bool has_room;

	if (listener->loop->is_stopped)
		return;
	has_room = keep_to_limit(listener) && accept_client(listener) && keep_to_limit(listener);
	/* The socket stays readable, so stop polling it briefly or the loop would spin. */
	listener->callback.fd = has_room ? listener->fd : -1;
	listener->callback.due = has_room ? NEVER : clock_after(RETRY_SECONDS);
}

bool listener_open(struct listener *listener, const struct listener_kind *kind, struct loop *loop,
		   const void *address, size_t size)
{
	int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);

	if (fd < 0)
		return false;
	/* The node inherits the socket's mode, so other users never get a chance to connect. */
	if (fchmod(fd, 0600) || bind(fd, (const struct sockaddr *)address, (socklen_t)size) ||
	    listen(fd, SOMAXCONN)) {
		int cause = errno;

		close(fd);
		errno = cause;
		return false;
	}
	*listener = (struct listener){ kind, loop, .fd = fd, .is_listening = true };
	loop_add(loop, &listener->callback, fd, admit, listener);
	return true;
}

void listener_stop(struct listener *listener)
{
	if (!listener->is_listening)
		return;
	loop_remove(listener->loop, &listener->callback);
	close(listener->fd);
	listener->is_listening = false;
}

void listener_close(struct listener *listener)
{
	listener_stop(listener);
	for (struct connection *connection = listener->connections, *next; connection;
	     connection = next) {
		next = connection->next;
		connection_drop(connection);
	}
}
