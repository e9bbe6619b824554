// SPDX-License-Identifier: MIT
/* The listening end of Plymouth's socket. No client can make the loop wait. */
#include <endian.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/common/report.h"
#include "cli/plymouth/wire.h"
#include "cli/splash/splash.h"

#define MAX_CALLERS   64
#define RETRY_SECONDS 0.1
/* The package scanout-plymouth links /run/plymouth/pid to it, which systemd-fsckd looks for. */
#define PID_FILE "/run/scanout/plymouth.pid"

struct caller {
	struct caller *next;
	struct splash *splash;
	struct callback callback;
	bool is_root, is_asking, is_watching, awaits_end;
	struct question question;
	char keys[WIRE_MAX_TEXT + 1]; /* that it watches for; "" is any */
	char input[WIRE_MAX_REQUEST];
	size_t input_size;
};

struct plymouth {
	struct callback callback;
	int fd;			/* -1 once it has ended */
	struct caller *callers; /* newest first */
	size_t count;
};

/* systemd never reads its reply, and one who lets replies pile up loses the later ones. */
static void send_reply(const struct caller *caller, enum wire_reply kind, const char *text)
{
	uint32_t size = htole32(text ? (uint32_t)strlen(text) : 0);
	char byte = (char)kind;
	struct iovec parts[] = { { &byte, 1 },
				 { &size, sizeof(size) },
				 { as_writable(text), le32toh(size) } };

	sendmsg(caller->callback.fd,
		&(struct msghdr){ .msg_iov = parts, .msg_iovlen = text ? 3 : 1 }, MSG_NOSIGNAL);
}

/* A caller with no answer asks by itself, if it can. */
static void withdraw_question(struct caller *caller)
{
	if (!caller->is_asking)
		return;
	caller->is_asking = false;
	prompt_withdraw(caller->splash, &caller->question);
	send_reply(caller, WIRE_NO_ANSWER, NULL);
}

/* Once the display is released, the terminal is another program's. */
static bool may_ask(const struct splash *splash)
{
	return state_traits[splash->state].owns_display ||
	       state_traits[splash->state].reads_terminal;
}

void plymouth_follow(struct splash *splash)
{
	if (!splash->plymouth || may_ask(splash))
		return;
	for (struct caller *caller = splash->plymouth->callers; caller; caller = caller->next)
		withdraw_question(caller);
	if (splash->state == STATE_CONSOLE)
		plymouth_end(splash);
}

static void drop(struct caller *caller)
{
	struct splash *splash = caller->splash;
	struct caller **link = &splash->plymouth->callers;

	while (*link != caller)
		link = &(*link)->next;
	*link = caller->next;
	splash->plymouth->count--;
	withdraw_question(caller);
	if (caller->awaits_end)
		send_reply(caller, WIRE_YES, NULL);
	loop_remove(&splash->runner.loop, &caller->callback);
	close(caller->callback.fd);
	free(caller);
}

static void send_answer(void *context, const char *text)
{
	struct caller *caller = context;

	caller->is_asking = false;
	send_reply(caller, WIRE_ANSWER, text);
}

/* These give the reply, or 0 if it comes later. */
static enum wire_reply ask(struct caller *caller, struct wire_request request)
{
	bool is_secret = request.verb == WIRE_PASSWORD;

	if (caller->is_asking || !may_ask(caller->splash))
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
	prompt_ask(caller->splash, &caller->question);
	return 0;
}

static void end_watch(struct caller *caller, const char *key)
{
	caller->is_watching = false;
	send_reply(caller, key ? WIRE_ANSWER : WIRE_NO_ANSWER, key);
}

static enum wire_reply watch_keys(struct caller *caller, const char *keys)
{
	if (!caller->splash->runner.target->keys)
		return WIRE_NO_ANSWER;
	if (caller->is_watching)
		end_watch(caller, NULL);
	caller->is_watching = true;
	snprintf(caller->keys, sizeof(caller->keys), "%s", keys);
	return 0;
}

static enum wire_reply ignore_keys(struct plymouth *plymouth, const char *keys)
{
	for (struct caller *caller = plymouth->callers; caller; caller = caller->next)
		if (caller->is_watching && !strcmp(caller->keys, keys))
			end_watch(caller, NULL);
	return WIRE_YES;
}

void plymouth_take_key(struct splash *splash, uint32_t key)
{
	struct caller *oldest = NULL;
	char text[5] = "";

	if (!splash->plymouth || key >= SCANOUT_KEY_UP)
		return;
	key_to_text(key, text);
	for (struct caller *caller = splash->plymouth->callers; caller; caller = caller->next)
		if (caller->is_watching && (!*caller->keys || strstr(caller->keys, text)))
			oldest = caller;
	if (oldest)
		end_watch(oldest, text);
}

static enum wire_reply post(struct splash *splash, enum event event)
{
	splash_post(splash, event);
	return WIRE_YES;
}

static enum wire_reply carry_out(struct caller *caller, struct wire_request request)
{
	struct splash *splash = caller->splash;
	const char *text = request.text ? request.text : "";

	switch (request.verb) {
	case WIRE_HAS_TERMINAL:
		return splash->config->on_system && !access("/dev/tty0", F_OK) ? WIRE_YES : WIRE_NO;
	case WIRE_SHOW:
		return post(splash, EVENT_TAKE_BACK);
	case WIRE_HIDE:
		splash_post(splash, EVENT_LEND);
		return splash->state == STATE_LENDING ? post(splash, EVENT_ESCAPE) : WIRE_YES;
	case WIRE_DEACTIVATE:
		return post(splash, EVENT_DEACTIVATE);
	case WIRE_REACTIVATE:
		return post(splash, EVENT_REACTIVATE);
	case WIRE_QUIT:
		caller->awaits_end = true;
		splash_post(splash, *text ? EVENT_RELEASE : EVENT_QUIT);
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
		return ignore_keys(splash->plymouth, text);
	/*
	 * The bar is systemd's own figure, there is no boot log to write, and a theme is read once.
	 */
	case WIRE_PING:
	case WIRE_PAUSE:
	case WIRE_UNPAUSE:
	case WIRE_NEW_ROOT:
	case WIRE_ROOT_IS_WRITABLE:
	case WIRE_ERROR:
	case WIRE_RELOAD:
		return WIRE_YES;
	default:
		return news_take(splash, request.verb, text) ? WIRE_YES : WIRE_NO;
	}
}

/* It takes one request a turn, so a flood holds up nobody else. */
static void serve(void *context)
{
	struct caller *caller = context;
	struct wire_request request;
	int used = wire_parse(caller->input, caller->input_size, &request);
	enum wire_reply reply;

	if (runner_is_stopped(&caller->splash->runner))
		return;
	if (!used) {
		ssize_t got = read(caller->callback.fd, caller->input + caller->input_size,
				   sizeof(caller->input) - caller->input_size);

		caller->input_size += got > 0 ? (size_t)got : 0;
		used = got > 0 || (got < 0 && errno == EAGAIN)
			       ? wire_parse(caller->input, caller->input_size, &request)
			       : -1;
	}
	if (used < 0)
		drop(caller);
	if (used <= 0)
		return;
	reply = caller->is_root ? carry_out(caller, request) : WIRE_NO;
	if (reply)
		send_reply(caller, reply, NULL);
	caller->input_size -= (size_t)used;
	memmove(caller->input, caller->input + used, caller->input_size);
	caller->callback.due = caller->input_size ? clock_now() : NEVER;
}

/*
 * Less is the sooner dropped, so that another user cannot crowd out root, nor silence a question.
 */
static int standing(const struct caller *caller)
{
	return caller->is_root + (caller->is_asking || caller->is_watching);
}

static void make_room(struct plymouth *plymouth)
{
	struct caller *least = plymouth->callers;

	for (struct caller *caller = least; caller; caller = caller->next)
		if (standing(caller) <= standing(least))
			least = caller;
	if (plymouth->count > MAX_CALLERS)
		drop(least);
}

static void admit(void *context)
{
	struct splash *splash = context;
	struct plymouth *plymouth = splash->plymouth;
	struct ucred peer = { .uid = 1 };
	struct caller *caller;
	int fd;

	if (plymouth->fd < 0 && !runner_is_stopped(&splash->runner))
		plymouth_close(splash);
	if (!splash->plymouth || runner_is_stopped(&splash->runner))
		return;
	fd = accept4(plymouth->fd, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC);
	/* With no descriptor to be had the socket stays readable, so look away for a moment. */
	plymouth->callback.fd = fd < 0 && errno != EAGAIN ? -1 : plymouth->fd;
	plymouth->callback.due = plymouth->callback.fd < 0 ? clock_after(RETRY_SECONDS) : NEVER;
	caller = fd < 0 ? NULL : allocate(sizeof(*caller), NULL);
	if (!caller) {
		if (fd >= 0)
			close(fd);
		return;
	}
	getsockopt(fd, SOL_SOCKET, SO_PEERCRED, &peer, &(socklen_t){ sizeof(peer) });
	*caller = (struct caller){ plymouth->callers, splash, .is_root = !peer.uid };
	loop_add(&splash->runner.loop, &caller->callback, fd, serve, caller);
	plymouth->callers = caller;
	plymouth->count++;
	make_room(plymouth);
}

static void write_pid_file(void)
{
	FILE *file = fopen(PID_FILE, "we");

	if (!file)
		return;
	fprintf(file, "%d\n", getpid());
	fclose(file);
}

void plymouth_open(struct splash *splash)
{
	struct sockaddr_un address;
	socklen_t length = wire_address(&address);
	int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);

	if (fd < 0 || bind(fd, (struct sockaddr *)&address, length) || listen(fd, SOMAXCONN) ||
	    !(splash->plymouth = allocate(sizeof(*splash->plymouth), NULL))) {
		report("Plymouth's clients will not be heard: %s",
		       errno == EADDRINUSE ? "another program has its socket" : strerror(errno));
		if (fd >= 0)
			close(fd);
		return;
	}
	splash->plymouth->fd = fd;
	loop_add(&splash->runner.loop, &splash->plymouth->callback, fd, admit, splash);
	if (splash->config->on_system)
		write_pid_file();
}

void plymouth_end(struct splash *splash)
{
	struct plymouth *plymouth = splash->plymouth;

	if (!plymouth || plymouth->fd < 0)
		return;
	if (splash->config->on_system)
		unlink(PID_FILE);
	close(plymouth->fd);
	plymouth->fd = plymouth->callback.fd = -1;
	plymouth->callback.due = clock_now();
}

void plymouth_close(struct splash *splash)
{
	struct plymouth *plymouth = splash->plymouth;

	if (!plymouth)
		return;
	plymouth_end(splash);
	for (struct caller *caller = plymouth->callers, *next; caller; caller = next) {
		next = caller->next;
		drop(caller);
	}
	loop_remove(&splash->runner.loop, &plymouth->callback);
	free(plymouth);
	splash->plymouth = NULL;
}
