// SPDX-License-Identifier: MIT
/* Reads psplash's MSG, PROGRESS and QUIT commands. */
#include "cli/splash/fifo.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/common/report.h"

/* A writer that has been silent for this long has stopped. */
#define PAUSE_SECONDS 0.1

struct fifo {
	struct status *status;
	struct callback callback;
	int fd;
	struct waiter frame;
	char path[PATH_MAX];
	char text[PIPE_BUF + 1];
	size_t kept;	  /* bytes of a command that the last read cut short */
	bool is_dropping; /* skipping the rest of a command that was too long */
};

static void take_command(struct status *status, char *argument)
{
	const char *verb = strsep(&argument, " ");
	bool has_argument = argument && *argument;

	if (!strcmp(verb, "MSG") && has_argument) {
		status_set(status, "message", argument);
	} else if (!strcmp(verb, "PROGRESS") && has_argument) {
		long percent = strtol(argument, NULL, 10);
		char text[8];

		snprintf(text, sizeof(text), "%d", (int)MIN(MAX(percent, -100), 100));
		status_set(status, "progress", text);
		status_take_given_progress(status);
	} else if (!strcmp(verb, "QUIT")) {
		machine_post(status->machine, EVENT_FINISH);
	}
}

/* A command ends at a NUL, at a newline, or where the writer stopped. */
static void take_commands(struct fifo *fifo)
{
	ssize_t got = read(fifo->fd, fifo->text + fifo->kept, PIPE_BUF - fifo->kept);
	char *command = fifo->text, *end = command + fifo->kept + MAX(got, 0);
	bool more_follows = end == fifo->text + PIPE_BUF;

	*end = '\0';
	fifo->kept = 0;
	fifo->is_dropping &= got > 0;
	while (command < end) {
		char *stop = command + strcspn(command, "\n");
		bool goes_on = stop == end && more_follows;

		if (goes_on)
			fifo->callback.due = clock_after(PAUSE_SECONDS);
		if (goes_on && command != fifo->text) {
			fifo->kept = (size_t)(end - command);
			memmove(fifo->text, command, fifo->kept);
			return;
		}
		*stop = '\0';
		if (!fifo->is_dropping)
			take_command(fifo->status, command);
		fifo->is_dropping = goes_on;
		command = stop + 1;
	}
}

static void read_on(void *context, const struct scanout_error *refusal)
{
	struct fifo *fifo = context;

	(void)refusal;
	fifo->callback.fd = fifo->fd;
}

/* Reading pauses until the commands are on screen, so a flood waits in the FIFO and is not lost. */
static void read_commands(void *context)
{
	struct fifo *fifo = context;
	struct runner *runner = fifo->status->runner;

	take_commands(fifo);
	runner_forget(runner, &fifo->frame);
	fifo->frame = (struct waiter){ read_on, fifo,
				       .ticket = scanout_player_sync(runner->player, NULL) };
	fifo->callback.fd = fifo->frame.ticket ? -1 : fifo->fd;
	if (fifo->frame.ticket)
		runner_await(runner, &fifo->frame);
}

struct fifo *fifo_open(struct status *status)
{
	const char *folder = getenv("PSPLASH_FIFO_DIR");
	struct fifo *fifo = allocate(sizeof(*fifo), NULL);
	struct stat node;
	int fd;

	if (!fifo)
		return NULL;
	snprintf(fifo->path, sizeof(fifo->path), "%s/psplash_fifo",
		 folder && *folder ? folder : "/run");
	/* Remove a dangling link, which the unit leaves behind when its own FIFO goes. */
	if (stat(fifo->path, &node) && errno == ENOENT)
		unlink(fifo->path);
	/* O_RDWR keeps a writer open, so there is no end of file when a script closes its end. */
	fd = mkfifo(fifo->path, 0660) && errno != EEXIST
		     ? -1
		     : open(fifo->path, O_RDWR | O_NONBLOCK | O_NOFOLLOW | O_CLOEXEC);
	if (fd < 0 || fstat(fd, &node) || !S_ISFIFO(node.st_mode)) {
		report("%s: %s; psplash's scripts will not be heard", fifo->path,
		       fd < 0 ? strerror(errno) : "not a FIFO");
		if (fd >= 0)
			close(fd);
		free(fifo);
		return NULL;
	}
	fifo->status = status;
	fifo->fd = fd;
	loop_add(&status->runner->loop, &fifo->callback, fd, read_commands, fifo);
	return fifo;
}

void fifo_close(struct fifo *fifo)
{
	if (!fifo)
		return;
	loop_remove(&fifo->status->runner->loop, &fifo->callback);
	runner_forget(fifo->status->runner, &fifo->frame);
	unlink(fifo->path);
	close(fifo->fd);
	free(fifo);
}
