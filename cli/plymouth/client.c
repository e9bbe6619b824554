// SPDX-License-Identifier: MIT
/* Sends requests to the Plymouth daemon, and passes its answers to a command or to stdout. */
#include "cli/plymouth/client.h"

#include <endian.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#define EXIT_DISCONNECTED 2
#define MAX_ANSWER	  16384
/* The daemon's answer when Ctrl-C is typed at a prompt. */
#define CANCELLED "\003"

struct answer {
	uint32_t size;
	char text[MAX_ANSWER + 1];
};

void client_connect(struct client *client)
{
	struct sockaddr_un address;
	socklen_t length = wire_address(&address);

	client->fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
	if (client->fd >= 0 && connect(client->fd, (struct sockaddr *)&address, length)) {
		close(client->fd);
		client->fd = -1;
	}
}

static bool receive(const struct client *client, void *bytes, size_t size)
{
	return !size || recv(client->fd, bytes, size, MSG_WAITALL) == (ssize_t)size;
}

/* Returns the reply's type, or 0 if the daemon has disconnected. */
static int exchange(const struct client *client, struct wire_request request, struct answer *answer)
{
	char bytes[WIRE_MAX_REQUEST], kind;
	size_t size = wire_format(bytes, request);

	if (client->fd < 0)
		return WIRE_NO_ANSWER;
	if (write(client->fd, bytes, size) != (ssize_t)size || !receive(client, &kind, 1))
		return 0;
	if (kind != WIRE_ANSWER && kind != WIRE_ANSWERS)
		return kind;
	if (!answer || !receive(client, &answer->size, sizeof(answer->size)))
		return 0;
	answer->size = le32toh(answer->size);
	if (answer->size > MAX_ANSWER || !receive(client, answer->text, answer->size))
		return 0;
	answer->text[answer->size] = '\0';
	return kind;
}

static int status_of(const struct client *client, int reply, int wanted)
{
	if (reply || client->waits)
		return reply && reply != wanted;
	fputs("error: unexpectedly disconnected from boot status daemon\n", stderr);
	return EXIT_DISCONNECTED;
}

int client_send(struct client *client, struct wire_request request)
{
	return status_of(client, exchange(client, request, NULL), WIRE_YES);
}

int client_wait(const struct client *client)
{
	while (client->fd >= 0 && receive(client, &(char){ 0 }, 1))
		continue;
	return EXIT_SUCCESS;
}

/* Bypasses stdio, whose buffer would keep a copy of the password. */
static void write_answer(int fd, const char *text)
{
	for (ssize_t size = 0; size >= 0 && *(text += size);)
		size = write(fd, text, strlen(text));
}

/* Splits the command at spaces and runs it, with no shell. With no answer it prompts itself. */
static bool run_command(const char *command, const char *answer)
{
	char *copy = strdup(command), *rest = NULL;
	char **words = calloc(strlen(command) / 2 + 2, sizeof(*words));
	int ends[2] = { -1, -1 }, status = -1;
	pid_t child;

	for (size_t count = 0;
	     copy && words && (words[count] = strtok_r(count ? NULL : copy, " ", &rest)); count++)
		continue;
	child = words && words[0] && (!answer || !pipe(ends)) ? fork() : -1;
	if (!child) {
		if (answer && dup2(ends[0], STDIN_FILENO) >= 0) {
			close(ends[0]);
			close(ends[1]);
		}
		signal(SIGPIPE, SIG_DFL);
		execvp(words[0], words);
		_exit(127);
	}
	if (ends[0] >= 0) {
		close(ends[0]);
		write_answer(ends[1], answer);
		close(ends[1]);
	}
	if (child > 0)
		waitpid(child, &status, 0);
	free(words);
	free(copy);
	return !status;
}

static bool cached_password_works(struct client *client, const char *command, struct answer *answer)
{
	if (exchange(client, (struct wire_request){ WIRE_CACHED_PASSWORDS, NULL }, answer) !=
	    WIRE_ANSWERS)
		return false;
	for (const char *each = answer->text; each < answer->text + answer->size;
	     each += strlen(each) + 1)
		if (run_command(command, each))
			return true;
	return false;
}

static int ask_for_password(struct client *client, const struct asking *asking,
			    struct answer *answer)
{
	if (asking->command && cached_password_works(client, asking->command, answer))
		return EXIT_SUCCESS;
	for (long tried = 1;; tried++) {
		int reply = exchange(client, asking->request, answer);

		if (reply && reply != WIRE_ANSWER && asking->command)
			return !run_command(asking->command, NULL);
		if (reply != WIRE_ANSWER || !strcmp(answer->text, CANCELLED))
			return status_of(client, reply, WIRE_ANSWER);
		if (!asking->command)
			write_answer(STDOUT_FILENO, answer->text);
		if (!asking->command || run_command(asking->command, answer->text))
			return EXIT_SUCCESS;
		if (tried == asking->tries)
			return EXIT_FAILURE;
	}
}

static int ask_once(struct client *client, const struct asking *asking, struct answer *answer)
{
	int reply = exchange(client, asking->request, answer);

	if (reply == WIRE_ANSWER && asking->command)
		run_command(asking->command, answer->text);
	else if (reply == WIRE_ANSWER)
		write_answer(STDOUT_FILENO, answer->text);
	return status_of(client, reply, WIRE_ANSWER);
}

int client_ask(struct client *client, const struct asking *asking)
{
	static struct answer answer;
	int status;

	mlock(&answer, sizeof(answer));
	if (asking->pauses_progress)
		exchange(client, (struct wire_request){ WIRE_PAUSE, NULL }, NULL);
	status = (asking->request.verb == WIRE_PASSWORD ? ask_for_password
							: ask_once)(client, asking, &answer);
	explicit_bzero(&answer, sizeof(answer));
	if (asking->pauses_progress)
		exchange(client, (struct wire_request){ WIRE_UNPAUSE, NULL }, NULL);
	return status;
}
