// SPDX-License-Identifier: MIT
#include "cli/player/control.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/sendfile.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/player/commands.h"
#include "cli/player/frames.h"
#include "cli/player/protocol.h"
#include "cli/report.h"

#define MAX_CLIENTS 128
/* With no room left, a client that has had this long makes way for a new one. */
#define GRACE_SECONDS 0.1
/* No frame comes while another terminal is in front, so the wait for one has an end. */
#define FRAME_SECONDS 2
#define SEND_SECONDS  10

enum client_state {
	CLIENT_READING,
	CLIENT_WAITING, /* for the screen */
	CLIENT_WRITING,
};

/* It is served one request a turn, so a flood holds up nobody else. */
struct client {
	struct control *control;
	struct client *next;
	struct watch watch;
	int fd;
	int64_t grace_ends, last_active;
	enum client_state state;
	bool is_last; /* hang up after this reply */

	char *input;
	size_t input_size;
	struct reply reply;
	uint64_t ticket;
	char header[sizeof(struct scanout_error) + 16];
	size_t header_sent;
	off_t body_sent, body_size;
};

struct control {
	struct player *player;
	struct sockaddr_un address;
	struct stat node;
	int fd;
	struct watch watch;
	struct client *clients;
	size_t count;
};

static void drop(struct client *client)
{
	struct control *control = client->control;
	struct client **link = &control->clients;

	while (*link != client)
		link = &(*link)->next;
	*link = client->next;
	control->count--;
	loop_remove(&control->player->loop, &client->watch);
	reply_finish(&client->reply);
	close(client->fd);
	free(client->input);
	free(client);
}

static void enter(struct client *client, enum client_state state, int64_t due)
{
	client->state = state;
	client->watch.fd = state == CLIENT_WAITING ? -1 : client->fd;
	client->watch.for_writing = state == CLIENT_WRITING;
	client->watch.due = due;
	client->last_active = loop_now();
}

/* False once the client is to be dropped. */
static bool send_some(struct client *client)
{
	size_t left = strlen(client->header) - client->header_sent;
	ssize_t sent = left ? write(client->fd, client->header + client->header_sent, left) : 0;

	client->header_sent += sent > 0 ? (size_t)sent : 0;
	if ((size_t)sent == left && client->body_sent < client->body_size)
		sent = sendfile(client->fd, fileno(client->reply.body), &client->body_sent,
				(size_t)(client->body_size - client->body_sent));
	if (sent < 0)
		return errno == EAGAIN && client->watch.due != NEVER;
	if (client->header[client->header_sent] || client->body_sent < client->body_size)
		return client->watch.due != NEVER;
	reply_finish(&client->reply);
	/* Another request may be in hand already. */
	enter(client, CLIENT_READING, client->input_size ? loop_now() : NEVER);
	return !client->is_last;
}

static bool start_reply(struct client *client)
{
	struct reply *reply = &client->reply;
	struct stat body = { 0 };

	if (reply->body && !reply->error.code &&
	    (fflush(reply->body) || fstat(fileno(reply->body), &body)))
		fail(&reply->error, "cannot make the reply: %s", strerror(errno));
	client->header_sent = 0;
	client->body_sent = 0;
	client->body_size = body.st_size;
	make_plain(reply->error.message);
	if (reply->error.code)
		snprintf(client->header, sizeof(client->header), "error %s\n",
			 reply->error.message);
	else
		snprintf(client->header, sizeof(client->header), "ok %jd\n",
			 (intmax_t)body.st_size);
	enter(client, CLIENT_WRITING, loop_after(SEND_SECONDS));
	return send_some(client);
}

static bool end_wait(struct client *client)
{
	if (client->reply.then)
		client->reply.then(client->control->player, &client->reply);
	return start_reply(client);
}

static bool take_request(struct client *client, size_t length)
{
	struct player *player = client->control->player;
	size_t used = length + (length < client->input_size);
	char *line = client->input;

	line[length] = '\0';
	if (length && line[length - 1] == '\r')
		line[--length] = '\0';
	if (strlen(line) != length)
		fail(&client->reply.error, "a request is text, and cannot hold a NUL");
	else
		commands_run(player, line, &client->reply);
	client->input_size -= used;
	memmove(line, line + used, client->input_size);

	/* The answer to `quit` waits until the console is back. */
	if (!player->stopped && (client->reply.error.code || !client->reply.waits))
		return start_reply(client);
	client->ticket = ++player->ticket;
	enter(client, CLIENT_WAITING, loop_after(FRAME_SECONDS));
	return true;
}

static bool receive_some(struct client *client)
{
	const char *newline = memchr(client->input, '\n', client->input_size);
	ssize_t got;

	if (newline)
		return take_request(client, (size_t)(newline - client->input));
	if (client->input_size == MAX_REQUEST_LINE) {
		client->is_last = true;
		fail_too_long(&client->reply.error);
		return start_reply(client);
	}
	got = read(client->fd, client->input + client->input_size,
		   MAX_REQUEST_LINE - client->input_size);
	if (got < 0)
		return errno == EAGAIN;
	client->input_size += (size_t)got;
	client->is_last = !got;
	if (!got)
		return client->input_size && take_request(client, client->input_size);
	client->watch.due = loop_now();
	return true;
}

static void serve(void *context)
{
	static bool (*const steps[])(struct client *) = {
		[CLIENT_READING] = receive_some,
		[CLIENT_WAITING] = end_wait,
		[CLIENT_WRITING] = send_some,
	};
	struct client *client = context;

	if (!client->control->player->stopped && !steps[client->state](client))
		drop(client);
}

void control_answer(struct player *player)
{
	for (struct client *client = player->control ? player->control->clients : NULL; client;
	     client = client->next)
		if (client->state == CLIENT_WAITING &&
		    (frames_have_caught_up(player, client->ticket) || !frames_are_seen(player)))
			client->watch.due = loop_now();
}

static bool make_room(struct control *control)
{
	struct client *idlest = NULL;
	int64_t now = loop_now();

	if (control->count < MAX_CLIENTS)
		return true;
	for (struct client *client = control->clients; client; client = client->next)
		if (client->grace_ends <= now &&
		    (!idlest || client->last_active < idlest->last_active))
			idlest = client;
	if (idlest)
		drop(idlest);
	return idlest;
}

static void admit(void *context)
{
	struct control *control = context;
	struct client *client;
	int fd;

	if (control->watch.fd < 0) {
		control->watch.fd = control->fd;
		return;
	}
	fd = make_room(control) ? accept4(control->fd, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC)
				: -1;
	if (fd < 0) {
		/* The socket stays readable, so look away for a moment or we would spin. */
		control->watch.fd = -1;
		control->watch.due = loop_after(GRACE_SECONDS / 2);
		return;
	}
	client = calloc(1, sizeof(*client));
	if (client)
		client->input = malloc(MAX_REQUEST_LINE + 1);
	if (!client || !client->input) {
		free(client);
		close(fd);
		return;
	}
	client->control = control;
	client->fd = fd;
	client->grace_ends = loop_after(GRACE_SECONDS);
	client->next = control->clients;
	control->clients = client;
	control->count++;
	loop_add(&control->player->loop, &client->watch, fd, serve, client);
	enter(client, CLIENT_READING, NEVER);
}

/*
 * A socket that nobody listens on was left by a crash. Anything else there is not ours to
 * remove.
 */
static bool clear_the_way(const struct sockaddr_un *address, struct scanout_error *error)
{
	const char *path = address->sun_path;
	struct stat node;
	bool stale;
	int fd;

	if (lstat(path, &node))
		return true;
	if (!S_ISSOCK(node.st_mode))
		return fail(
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
	fail(error,
	     "%s: a splash is running already; end it with 'scanout ctl quit', or set SCANOUT_SOCKET",
	     path);
	error->code = SCANOUT_ERROR_BUSY;
	return false;
}

static bool listen_at(struct control *control, struct scanout_error *error)
{
	const char *path = control->address.sun_path;
	char folder[sizeof(control->address.sun_path)];

	snprintf(folder, sizeof(folder), "%.*s", (int)(basename(path) - path), path);
	mkdir(folder, 0755);
	control->fd = socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
	/*
	 * The name takes its mode from the socket, so there is no moment when others could
	 * connect.
	 */
	if (control->fd >= 0 && !fchmod(control->fd, 0600) &&
	    !bind(control->fd, (struct sockaddr *)&control->address, sizeof(control->address)) &&
	    !listen(control->fd, SOMAXCONN) && !stat(path, &control->node))
		return true;
	return fail(error, "%s: cannot listen there: %s; set SCANOUT_SOCKET to a path of your own",
		    path, strerror(errno));
}

bool control_open(struct player *player, struct scanout_error *error)
{
	struct control *control = allocate(sizeof(*control), error);

	if (!control)
		return false;
	*control = (struct control){ .player = player, .fd = -1 };
	player->control = control;
	if (!protocol_address(&control->address, error) ||
	    !clear_the_way(&control->address, error) || !listen_at(control, error)) {
		control_close(player);
		return false;
	}
	loop_add(&player->loop, &control->watch, control->fd, admit, control);
	return true;
}

void control_stop_listening(struct player *player)
{
	struct control *control = player->control;
	struct stat node;

	if (!control || control->fd < 0)
		return;
	if (!stat(control->address.sun_path, &node) && node.st_ino == control->node.st_ino &&
	    node.st_dev == control->node.st_dev)
		unlink(control->address.sun_path);
	loop_remove(&player->loop, &control->watch);
	close(control->fd);
	control->fd = -1;
}

void control_close(struct player *player)
{
	struct control *control = player->control;

	if (!control)
		return;
	control_stop_listening(player);
	for (struct client *client = control->clients, *next; client; client = next) {
		next = client->next;
		if (client->state == CLIENT_WAITING && !client->reply.then)
			start_reply(client);
		drop(client);
	}
	free(control);
	player->control = NULL;
}
