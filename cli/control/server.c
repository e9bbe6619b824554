// SPDX-License-Identifier: MIT
/* A non-blocking state machine for each control client: read a request, wait, write the reply. */
#include "cli/control/server.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/path.h"
#include "cli/common/report.h"
#include "cli/control/listener.h"
#include "cli/control/protocol.h"

#define MAX_CLIENTS 128
/* At the limit, a client connected for this long may be evicted for a new one. */
#define GRACE_SECONDS 0.1
#define SEND_SECONDS  10
/* Past this much in unread bodies of one kind, replies wait and stalled clients are dropped. */
#define MAX_UNREAD_MIB 32
#define STALL_SECONDS  0.5

enum client_state {
	CLIENT_READING,
	CLIENT_WAITING, /* for the player, or for room for its body */
	CLIENT_WRITING,
};

/* A client is served one request per loop turn, so a flood delays nobody else. */
struct client {
	struct connection connection;
	struct reply reply;
	int64_t grace_ends, last_active;
	enum client_state state;
	bool is_last; /* hang up after this reply */

	char *input;
	size_t input_size, input_room;
	char header[sizeof(struct scanout_error) + 16];
	size_t header_sent;
	FILE *body;
	off_t body_sent, body_size;
};

struct server {
	struct listener listener;
	request_handler *handle;
	void *context;
	struct sockaddr_un address;
	struct stat node;
};

static struct server *server_of(const struct client *client)
{
	return CONTAINER_OF(client->connection.listener, struct server, listener);
}

static struct client *client_of(struct connection *connection)
{
	return (struct client *)connection;
}

static void clear_reply(struct client *client)
{
	if (client->reply.cancel)
		client->reply.cancel(&client->reply);
	if (client->body)
		fclose(client->body);
	client->body = NULL;
	client->body_size = 0;
	client->reply = (struct reply){ 0 };
}

static void part(struct connection *connection)
{
	clear_reply(client_of(connection));
	free(client_of(connection)->input);
}

static void enter(struct client *client, enum client_state state, int64_t due)
{
	client->state = state;
	client->connection.callback.fd = state == CLIENT_WAITING ? -1 : client->connection.fd;
	client->connection.callback.for_writing = state == CLIENT_WRITING;
	client->connection.callback.due = due;
	client->last_active = clock_now();
}

/* Like the other steps of serve(), returns false if the client is to be dropped. */
static bool send_some(struct client *client)
{
	size_t left = strlen(client->header) - client->header_sent;
	ssize_t sent =
		left ? write(client->connection.fd, client->header + client->header_sent, left) : 0;

	client->header_sent += sent > 0 ? (size_t)sent : 0;
	if ((size_t)sent == left && client->body_sent < client->body_size)
		sent = sendfile(client->connection.fd, fileno(client->body), &client->body_sent,
				(size_t)(client->body_size - client->body_sent));
	if (sent < 0)
		return errno == EAGAIN && client->connection.callback.due != NEVER;
	client->last_active = clock_now();
	if (client->header[client->header_sent] || client->body_sent < client->body_size)
		return client->connection.callback.due != NEVER;
	clear_reply(client);
	/* Another request may already be buffered. */
	enter(client, CLIENT_READING, client->input_size ? clock_now() : NEVER);
	return !client->is_last;
}

static bool has_room_for_body(const struct client *client)
{
	struct connection *first = client->connection.listener->connections;
	off_t unread = 0;

	for (struct connection *other = first; other; other = other->next)
		if (client_of(other)->reply.write_body == client->reply.write_body)
			unread += client_of(other)->body_size;
	if (unread < MAX_UNREAD_MIB << 20)
		return true;
	for (struct connection *other = first, *next; other; other = next) {
		next = other->next;
		if (client_of(other)->body_size &&
		    client_of(other)->last_active < clock_after(-STALL_SECONDS))
			connection_drop(other);
	}
	return false;
}

/* The body goes in a memfd, so that sendfile() can send it at the client's pace. */
static void make_body(struct client *client)
{
	struct reply *reply = &client->reply;
	int fd = memfd_create("reply", MFD_CLOEXEC);
	struct stat status = { 0 };

	client->body = fd < 0 ? NULL : fdopen(fd, "w");
	if (client->body)
		reply->write_body(reply, client->body);
	if (!reply->error.code &&
	    (!client->body || fflush(client->body) || ferror(client->body) || fstat(fd, &status)))
		refuse(&reply->error, "cannot make the reply: %s", strerror(errno));
	if (!client->body && fd >= 0)
		close(fd);
	client->body_size = status.st_size;
}

static bool start_reply(struct client *client)
{
	struct reply *reply = &client->reply;

	if (reply->write_body && !reply->error.code) {
		if (!has_room_for_body(client)) {
			enter(client, CLIENT_WAITING, clock_after(STALL_SECONDS / 10));
			return true;
		}
		make_body(client);
	}
	client->header_sent = 0;
	client->body_sent = 0;
	if (reply->error.code)
		snprintf(client->header, sizeof(client->header), "error %s\n",
			 reply->error.message);
	else
		snprintf(client->header, sizeof(client->header), "ok %jd\n",
			 (intmax_t)client->body_size);
	enter(client, CLIENT_WRITING, clock_after(SEND_SECONDS));
	return send_some(client);
}

void reply_release(struct reply *reply)
{
	reply->cancel = NULL;
	CONTAINER_OF(reply, struct client, reply)->connection.callback.due = clock_now();
}

static bool reply_when_due(struct client *client)
{
	if (!client->reply.cancel && !client->connection.listener->loop->is_stopped)
		return start_reply(client);
	enter(client, CLIENT_WAITING, NEVER);
	return true;
}

static bool take_request(struct client *client, size_t length)
{
	struct server *server = server_of(client);
	size_t used = length + (length < client->input_size);
	char *line = client->input;

	line[length] = '\0';
	if (length && line[length - 1] == '\r')
		line[--length] = '\0';
	clear_reply(client);
	if (strlen(line) != length)
		refuse(&client->reply.error, "a request is text, and cannot hold a NUL");
	else
		server->handle(server->context, line, &client->reply);
	client->input_size -= used;
	memmove(line, line + used, client->input_size);
	return reply_when_due(client);
}

/* A client that has only shut down writing still awaits a reply, so its last line counts. */
static bool has_hung_up(const struct client *client)
{
	return poll(&(struct pollfd){ .fd = client->connection.fd }, 1, 0) > 0;
}

/* Every byte may be escaped, and the line may end in CRLF. */
static size_t longest_line(const char *start)
{
	return 2 * protocol_limit(start) + 2;
}

static bool make_room(struct client *client, size_t room)
{
	char *input = realloc(client->input, room + 1);

	if (!input)
		return false;
	client->input = input;
	client->input_room = room;
	return true;
}

static bool receive_some(struct client *client)
{
	const char *newline = memchr(client->input, '\n', client->input_size);
	ssize_t got;

	if (newline)
		return take_request(client, (size_t)(newline - client->input));
	if (client->input_size == client->input_room &&
	    (client->input_size >= longest_line(client->input) ||
	     !make_room(client, longest_line(client->input)))) {
		client->is_last = true;
		refuse_too_long(&client->reply.error);
		return start_reply(client);
	}
	got = read(client->connection.fd, client->input + client->input_size,
		   client->input_room - client->input_size);
	if (got < 0)
		return errno == EAGAIN;
	client->input_size += (size_t)got;
	client->is_last = !got;
	if (!got)
		return client->input_size && !has_hung_up(client) &&
		       take_request(client, client->input_size);
	client->connection.callback.due = clock_now();
	return true;
}

static void serve(void *context)
{
	static bool (*const steps[])(struct client *) = {
		[CLIENT_READING] = receive_some,
		[CLIENT_WAITING] = reply_when_due,
		[CLIENT_WRITING] = send_some,
	};
	struct client *client = context;

	if (!client->connection.listener->loop->is_stopped &&
	    (!client->input || !steps[client->state](client)))
		connection_drop(&client->connection);
}

static struct connection *choose_idlest(struct listener *listener)
{
	struct connection *idlest = NULL;
	int64_t now = clock_now();

	for (struct connection *each = listener->connections; each; each = each->next)
		if (client_of(each)->grace_ends <= now &&
		    (!idlest || client_of(each)->last_active < client_of(idlest)->last_active))
			idlest = each;
	return idlest;
}

static void greet(struct connection *connection)
{
	struct client *client = client_of(connection);

	make_room(client, longest_line(""));
	client->grace_ends = clock_after(GRACE_SECONDS);
	enter(client, CLIENT_READING, NEVER);
}

/* Removes a stale socket left by a crash. Anything else at the path is not ours to remove. */
static bool remove_stale_socket(const struct sockaddr_un *address, struct scanout_error *error)
{
	const char *path = address->sun_path;
	struct stat node;
	bool stale;
	int fd;

	if (lstat(path, &node))
		return true;
	if (!S_ISSOCK(node.st_mode))
		return refuse(
			error,
			"%s is in the way, and is not a socket; set SCANOUT_SOCKET to another path",
			path);
	fd = socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
	stale = fd >= 0 && connect(fd, (const struct sockaddr *)address, sizeof(*address)) &&
		errno == ECONNREFUSED;
	if (fd >= 0)
		close(fd);
	if (stale) {
		unlink(path);
		return true;
	}
	refuse(error,
	       "%s: another scanout is running already; "
	       "end it with 'scanout ctl quit', or set SCANOUT_SOCKET",
	       path);
	error->code = SCANOUT_ERROR_BUSY;
	return false;
}

static bool listen_at(struct server *server, struct loop *loop, struct scanout_error *error)
{
	static const struct listener_kind kind = { sizeof(struct client), MAX_CLIENTS, greet, serve,
						   choose_idlest,	  part };
	const char *path = server->address.sun_path;
	char folder[sizeof(server->address.sun_path)];

	snprintf(folder, sizeof(folder), "%.*s", (int)(base_name(path) - path), path);
	mkdir(folder, 0755);
	if (listener_open(&server->listener, &kind, loop, &server->address,
			  sizeof(server->address)) &&
	    !stat(path, &server->node))
		return true;
	return refuse(error,
		      "%s: cannot listen there: %s; set SCANOUT_SOCKET to a path of your own", path,
		      strerror(errno));
}

struct server *server_open(struct loop *loop, request_handler *handle, void *context,
			   struct scanout_error *error)
{
	struct server *server = allocate(sizeof(*server), error);

	if (!server)
		return NULL;
	*server = (struct server){ .handle = handle, .context = context };
	if (!protocol_address(&server->address, error) ||
	    !remove_stale_socket(&server->address, error) || !listen_at(server, loop, error)) {
		server_close(server);
		return NULL;
	}
	return server;
}

void server_stop_listening(struct server *server)
{
	struct stat node;

	if (!server || !server->listener.is_listening)
		return;
	if (!stat(server->address.sun_path, &node) && node.st_ino == server->node.st_ino &&
	    node.st_dev == server->node.st_dev)
		unlink(server->address.sun_path);
	listener_stop(&server->listener);
}

void server_close(struct server *server)
{
	if (!server)
		return;
	server_stop_listening(server);
	for (struct connection *each; (each = server->listener.connections);) {
		struct client *client = client_of(each);

		if (client->state == CLIENT_WAITING && !client->reply.write_body &&
		    !client->reply.may_still_fail)
			start_reply(client);
		connection_drop(each);
	}
	free(server);
}
