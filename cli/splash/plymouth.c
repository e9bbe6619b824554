// SPDX-License-Identifier: MIT
/* Serves Plymouth's clients: state changes, questions and key watches. */
#include "cli/splash/plymouth.h"

#include <endian.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/utf8.h"
#include "cli/common/report.h"
#include "cli/plymouth/wire.h"

#define MAX_CALLERS 64
/* The package scanout-plymouth links /run/plymouth/pid to it, which systemd-fsckd looks for. */
#define PID_FILE "/run/scanout/plymouth.pid"

struct caller {
	struct connection connection;
	struct plymouth *plymouth;
	bool is_root, is_asking, is_watching, awaits_end;
	struct question question;
	char keys[WIRE_MAX_TEXT + 1]; /* that it watches for; "" is any */
	char input[WIRE_MAX_REQUEST];
	size_t input_size;
};

static struct caller *caller_of(struct connection *connection)
{
	return (struct caller *)connection;
}

/* Never blocks: systemd does not read its replies. A client with a full socket loses them. */
static void send_reply(const struct caller *caller, enum wire_reply kind, const char *text)
{
	uint32_t size = htole32(text ? (uint32_t)strlen(text) : 0);
	char byte = (char)kind;
	struct iovec parts[] = { { &byte, 1 },
				 { &size, sizeof(size) },
				 { as_writable(text), le32toh(size) } };

	sendmsg(caller->connection.fd,
		&(struct msghdr){ .msg_iov = parts, .msg_iovlen = text ? 3 : 1 }, MSG_NOSIGNAL);
}

/* After WIRE_NO_ANSWER, a client asks by its own means if it can. */
static void withdraw_question(struct caller *caller)
{
	if (!caller->is_asking)
		return;
	caller->is_asking = false;
	prompt_withdraw(caller->plymouth->prompt, &caller->question);
	send_reply(caller, WIRE_NO_ANSWER, NULL);
}

/* Once the display is released, the terminal is another program's. */
static bool may_ask(const struct status *status)
{
	return state_traits[status->machine->state].owns_display ||
	       state_traits[status->machine->state].reads_keys;
}

void plymouth_follow(struct plymouth *plymouth)
{
	if (!plymouth->status || may_ask(plymouth->status))
		return;
	for (struct connection *each = plymouth->listener.connections; each; each = each->next)
		withdraw_question(caller_of(each));
	if (plymouth->status->machine->state == STATE_CONSOLE)
		plymouth_end(plymouth);
}

static void finish_caller(struct connection *connection)
{
	struct caller *caller = caller_of(connection);

	withdraw_question(caller);
	if (caller->awaits_end)
		send_reply(caller, WIRE_YES, NULL);
}

static void send_answer(void *context, const char *text)
{
	struct caller *caller = context;

	caller->is_asking = false;
	send_reply(caller, WIRE_ANSWER, text);
}

/* ask(), watch_keys() and carry_out() return the reply, or 0 if it is sent later. */
static enum wire_reply ask(struct caller *caller, struct wire_request request)
{
	bool is_secret = request.verb == WIRE_PASSWORD;

	if (caller->is_asking || !may_ask(caller->plymouth->status))
		return WIRE_NO_ANSWER;
	caller->is_asking = true;
	caller->question = (struct question){ .echo = is_secret ? ECHO_DOTS : ECHO_TEXT,
					      .asks_consoles = true,
					      .answer = send_answer,
					      .context = caller };
	snprintf(caller->question.text, sizeof(caller->question.text), "%s",
		 request.text ? request.text
		 : is_secret  ? "Password:"
			      : "");
	prompt_ask(caller->plymouth->prompt, &caller->question);
	return 0;
}

static void end_watch(struct caller *caller, const char *key)
{
	caller->is_watching = false;
	send_reply(caller, key ? WIRE_ANSWER : WIRE_NO_ANSWER, key);
}

static enum wire_reply watch_keys(struct caller *caller, const char *keys)
{
	if (!caller->plymouth->status->runner->target->keys)
		return WIRE_NO_ANSWER;
	if (caller->is_watching)
		end_watch(caller, NULL);
	caller->is_watching = true;
	snprintf(caller->keys, sizeof(caller->keys), "%s", keys);
	return 0;
}

static enum wire_reply ignore_keys(struct plymouth *plymouth, const char *keys)
{
	for (struct connection *each = plymouth->listener.connections; each; each = each->next) {
		struct caller *caller = caller_of(each);

		if (caller->is_watching && !strcmp(caller->keys, keys))
			end_watch(caller, NULL);
	}
	return WIRE_YES;
}

void plymouth_take_key(struct plymouth *plymouth, uint32_t key)
{
	struct caller *oldest = NULL;
	char text[5] = "";

	if (key >= SCANOUT_KEY_UP)
		return;
	utf8_encode(key, text);
	for (struct connection *each = plymouth->listener.connections; each; each = each->next) {
		struct caller *caller = caller_of(each);

		if (caller->is_watching && (!*caller->keys || strstr(caller->keys, text)))
			oldest = caller;
	}
	if (oldest)
		end_watch(oldest, text);
}

static enum wire_reply post(struct status *status, enum event event)
{
	machine_post(status->machine, event);
	return WIRE_YES;
}

static enum wire_reply carry_out(struct caller *caller, struct wire_request request)
{
	struct status *status = caller->plymouth->status;
	const char *text = request.text ? request.text : "";

	switch (request.verb) {
	case WIRE_HAS_TERMINAL:
		return status->config->on_system && !access("/dev/tty0", F_OK) ? WIRE_YES : WIRE_NO;
	case WIRE_SHOW:
		return post(status, EVENT_TAKE_BACK);
	case WIRE_HIDE:
		machine_post(status->machine, EVENT_LEND);
		return status->machine->state == STATE_LENDING ? post(status, EVENT_ESCAPE)
							       : WIRE_YES;
	case WIRE_DEACTIVATE:
		return post(status, EVENT_DEACTIVATE);
	case WIRE_REACTIVATE:
		return post(status, EVENT_REACTIVATE);
	case WIRE_QUIT:
		caller->awaits_end = true;
		machine_post(status->machine, *text ? EVENT_RELEASE : EVENT_QUIT);
		return 0;
	case WIRE_PASSWORD:
	case WIRE_QUESTION:
		return ask(caller, request);
	case WIRE_CACHED_PASSWORDS:
		/* No password is kept once it has been sent. */
		return WIRE_NO_ANSWER;
	case WIRE_WATCH_KEYS:
		return watch_keys(caller, text);
	case WIRE_IGNORE_KEYS:
		return ignore_keys(caller->plymouth, text);
	/* The bar is systemd's own figure, and there is no boot log to write. */
	case WIRE_PING:
	case WIRE_PAUSE:
	case WIRE_UNPAUSE:
	case WIRE_NEW_ROOT:
	case WIRE_ROOT_IS_WRITABLE:
	case WIRE_ERROR:
		return WIRE_YES;
	default:
		return plymouth_vars_update(&caller->plymouth->vars, request.verb, text) ? WIRE_YES
											 : WIRE_NO;
	}
}

/* Handles one request per turn of the loop, so that a flood starves no other client. */
static void serve(void *context)
{
	struct caller *caller = context;
	struct wire_request request;
	int used = wire_parse(caller->input, caller->input_size, &request);
	enum wire_reply reply;

	if (runner_is_stopped(caller->plymouth->status->runner))
		return;
	if (!used) {
		ssize_t got = read(caller->connection.fd, caller->input + caller->input_size,
				   sizeof(caller->input) - caller->input_size);

		caller->input_size += got > 0 ? (size_t)got : 0;
		used = got > 0 || (got < 0 && errno == EAGAIN)
			       ? wire_parse(caller->input, caller->input_size, &request)
			       : -1;
	}
	if (used < 0)
		connection_drop(&caller->connection);
	if (used <= 0)
		return;
	reply = caller->is_root ? carry_out(caller, request) : WIRE_NO;
	if (reply)
		send_reply(caller, reply, NULL);
	caller->input_size -= (size_t)used;
	memmove(caller->input, caller->input + used, caller->input_size);
	caller->connection.callback.due = caller->input_size ? clock_now() : NEVER;
}

/*
 * The lowest priority is dropped first when there are too many clients, so that another user cannot
 * crowd out root or cancel a question.
 */
static int priority(const struct caller *caller)
{
	return caller->is_root + (caller->is_asking || caller->is_watching);
}

static struct connection *lowest_priority(struct listener *listener)
{
	struct connection *lowest = listener->connections;

	for (struct connection *each = lowest; each; each = each->next)
		if (priority(caller_of(each)) <= priority(caller_of(lowest)))
			lowest = each;
	return lowest;
}

static void init_caller(struct connection *connection)
{
	struct caller *caller = caller_of(connection);
	struct ucred peer = { .uid = 1 };

	getsockopt(connection->fd, SOL_SOCKET, SO_PEERCRED, &peer, &(socklen_t){ sizeof(peer) });
	caller->is_root = !peer.uid;
	caller->plymouth = CONTAINER_OF(connection->listener, struct plymouth, listener);
}

/* If the splash is ending, the reply to a quit waits until the console is back. */
static void hang_up(void *context)
{
	struct plymouth *plymouth = context;

	if (!runner_is_stopped(plymouth->status->runner))
		listener_close(&plymouth->listener);
}

static void write_pid_file(void)
{
	FILE *file = fopen(PID_FILE, "we");

	if (!file)
		return;
	fprintf(file, "%d\n", getpid());
	fclose(file);
}

void plymouth_open(struct plymouth *plymouth, struct status *status, struct prompt *prompt)
{
	static const struct listener_kind kind = { sizeof(struct caller), MAX_CALLERS,
						   init_caller,		  serve,
						   lowest_priority,	  finish_caller };
	struct sockaddr_un address;
	socklen_t length = wire_address(&address);

	if (!listener_open(&plymouth->listener, &kind, &status->runner->loop, &address, length)) {
		report("Plymouth's clients will not be heard: %s",
		       errno == EADDRINUSE ? "another program has its socket" : strerror(errno));
		return;
	}
	plymouth->status = plymouth->vars.status = status;
	plymouth->prompt = prompt;
	loop_add(&status->runner->loop, &plymouth->hang_up, -1, hang_up, plymouth);
	if (status->config->on_system)
		write_pid_file();
}

void plymouth_end(struct plymouth *plymouth)
{
	if (!plymouth->listener.is_listening)
		return;
	if (plymouth->status->config->on_system)
		unlink(PID_FILE);
	listener_stop(&plymouth->listener);
	plymouth->hang_up.due = clock_now();
}

void plymouth_close(struct plymouth *plymouth)
{
	if (!plymouth->status)
		return;
	plymouth_end(plymouth);
	listener_close(&plymouth->listener);
	loop_remove(&plymouth->status->runner->loop, &plymouth->hang_up);
}
