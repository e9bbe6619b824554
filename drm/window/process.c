// SPDX-License-Identifier: MIT
/* Spawns the window's program with its socket and shared frame, and reaps it. */
#include "drm/window/process.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/error.h"
#include "base/programs.h"

#define START_SECONDS 20
/* The program ends by itself when its socket does, unless it is stopped. */
#define LEAVING_TIME (300 * MILLISECOND)
#define DYING_TIME   (2 * SECOND)

static bool set_files(posix_spawn_file_actions_t *files, int socket, int frame_fd)
{
	return !posix_spawn_file_actions_adddup2(files, socket, WINDOW_SOCKET_FD) &&
	       !posix_spawn_file_actions_adddup2(files, frame_fd, WINDOW_FRAME_FD) &&
	       !posix_spawn_file_actions_addopen(files, STDOUT_FILENO, "/dev/null", O_WRONLY, 0) &&
	       !posix_spawn_file_actions_adddup2(files, STDOUT_FILENO, STDERR_FILENO);
}

/* In a group of its own, a terminal's Ctrl-C and Ctrl-Z are for the caller alone to answer. */
static bool set_attributes(posix_spawnattr_t *attributes)
{
	sigset_t none;

	sigemptyset(&none);
	return !posix_spawnattr_setsigmask(attributes, &none) &&
	       !posix_spawnattr_setflags(attributes,
					 POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETPGROUP);
}

/* Returns 0 or an errno value. */
static int spawn(pid_t *pid, char **arguments, int socket, int frame_fd)
{
	posix_spawn_file_actions_t files;
	posix_spawnattr_t attributes;
	int failure = ENOMEM;

	if (posix_spawn_file_actions_init(&files))
		return failure;
	if (!posix_spawnattr_init(&attributes)) {
		if (set_files(&files, socket, frame_fd) && set_attributes(&attributes))
			failure = posix_spawn(pid, *arguments, &files, &attributes, arguments,
					      environ);
		posix_spawnattr_destroy(&attributes);
	}
	posix_spawn_file_actions_destroy(&files);
	return failure;
}

static bool run(pid_t *pid, int socket, int frame_fd, const struct window_message *size,
		struct scanout_error *error)
{
	const char *folder = secure_getenv("SCANOUT_WINDOW_FOLDER");
	char path[PATH_MAX], width[12], height[12];
	int failure;

	snprintf(path, sizeof(path), "%s/" WINDOW_PROGRAM,
		 folder && *folder ? folder : window_folder);
	snprintf(width, sizeof(width), "%d", size->x);
	snprintf(height, sizeof(height), "%d", size->y);
	failure = spawn(pid, (char *[]){ path, program_invocation_short_name, width, height, NULL },
			socket, frame_fd);
	if (!failure)
		return true;
	*pid = 0;
	if (failure == ENOENT)
		return fail(error, SCANOUT_ERROR_NO_DISPLAY,
			    "a window needs %.300s; install the package scanout-window", path);
	return fail_errno(error, failure, "cannot start %.300s", path);
}

static bool await_size(int socket, struct window_message *size, struct scanout_error *error)
{
	int64_t deadline = clock_after(START_SECONDS);
	struct window_failure first = { 0 };
	ssize_t got;

	while (poll(&(struct pollfd){ socket, POLLIN, 0 }, 1, milliseconds_until(deadline)) <= 0)
		if (clock_now() >= deadline)
			return fail(
				error, SCANOUT_ERROR_NO_DISPLAY,
				"cannot open a window: the desktop gave no answer in %d seconds",
				START_SECONDS);
	got = recv(socket, &first, sizeof(first) - 1, MSG_DONTWAIT);
	if (got < (ssize_t)sizeof(first.message))
		return fail(error, SCANOUT_ERROR_SYSTEM,
			    "cannot open a window: its program ended as it started; "
			    "install the package scanout-window again");
	*size = first.message;
	return size->type == WINDOW_SIZE ||
	       fail(error, SCANOUT_ERROR_NO_DISPLAY, "cannot open a window: %s", first.cause);
}

int process_start(pid_t *pid, int frame_fd, struct window_message *size,
		  struct scanout_error *error)
{
	int ends[2];
	bool runs;

	if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends)) {
		error_set_errno(error, errno, "cannot open a window");
		return -1;
	}
	runs = run(pid, ends[1], frame_fd, size, error);
	close(ends[1]);
	if (runs && await_size(ends[0], size, error))
		return ends[0];
	close(ends[0]);
	return -1;
}

void process_end(pid_t pid)
{
	int64_t start = clock_now();

	/* The caller may have reaped it already, and its number may then be another's. */
	while (pid && !waitpid(pid, NULL, WNOHANG) && clock_now() < start + DYING_TIME) {
		if (clock_now() > start + LEAVING_TIME)
			kill(pid, SIGKILL);
		poll(NULL, 0, 1);
	}
}
