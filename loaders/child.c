// SPDX-License-Identifier: MIT
/* Spawns a converter, reads from it under a deadline, and reaps it. */
#include "loaders/child.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/programs.h"
#include "base/trigger.h"
#include "loaders/converters/wire.h"

/* A killed process is gone at once, unless it is stuck in the kernel. */
#define DYING_SECONDS 2

/* A picture in memory has no descriptor, so it is copied into a file that has. */
static int open_input(FILE *file)
{
	int fd = fileno(file) >= 0 ? fcntl(fileno(file), F_DUPFD_CLOEXEC, 0)
				   : memfd_create("picture", MFD_CLOEXEC);
	char bytes[BUFSIZ];

	rewind(file);
	for (size_t size;
	     fd >= 0 && fileno(file) < 0 && (size = fread(bytes, 1, sizeof(bytes), file));)
		if (write(fd, bytes, size) != (ssize_t)size) {
			close(fd);
			return -1;
		}
	return fd;
}

/* Returns an errno value. */
static int spawn(struct child *child, char *path, int input, int output, int lifeline)
{
	posix_spawn_file_actions_t files;
	char limit[24];
	int failure;

	snprintf(limit, sizeof(limit), "%" PRIu64, load_memory_limit(child->load));
	if (posix_spawn_file_actions_init(&files))
		return ENOMEM;
	if (posix_spawn_file_actions_adddup2(&files, input, STDIN_FILENO) ||
	    posix_spawn_file_actions_adddup2(&files, output, STDOUT_FILENO) ||
	    posix_spawn_file_actions_addopen(&files, STDERR_FILENO, "/dev/null", O_WRONLY, 0) ||
	    posix_spawn_file_actions_adddup2(&files, lifeline, WIRE_LIFELINE))
		failure = ENOMEM;
	else
		failure = posix_spawn(&child->pid, path, &files, NULL,
				      (char *[]){ path, limit, NULL }, environ);
	posix_spawn_file_actions_destroy(&files);
	return failure;
}

static void close_all(const int *fds, size_t count)
{
	for (size_t i = 0; i < count; i++)
		if (fds[i] >= 0)
			close(fds[i]);
}

/*
 * A converter changes its user, so root cannot kill() it without CAP_KILL. The signal for a closed
 * pipe needs no capability, and also comes if this process dies.
 */
static void kill_on_close(int pipe, pid_t pid)
{
	fcntl(pipe, F_SETOWN, pid);
	fcntl(pipe, F_SETSIG, SIGKILL);
	fcntl(pipe, F_SETFL, O_ASYNC);
}

bool child_start(struct child *child, const char *converter)
{
	const char *folder = secure_getenv("SCANOUT_CONVERTERS");
	struct load *load = child->load;
	int input = open_input(load->file), ends[] = { -1, -1 }, line[] = { -1, -1 }, failure;
	char path[PATH_MAX];

	snprintf(path, sizeof(path), "%s/%s-" WIRE_VERSION,
		 folder && *folder ? folder : converter_folder, converter);
	if (input < 0 || socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) ||
	    pipe2(line, O_CLOEXEC))
		failure = errno;
	else
		failure = spawn(child, path, input, ends[1], line[0]);
	if (failure) {
		child->pid = 0;
		close_all((int[]){ ends[0], line[1] }, 2);
	} else {
		kill_on_close(line[0], child->pid);
	}
	close_all((int[]){ input, ends[1], line[0] }, 3);
	child->socket = ends[0];
	child->lifeline = line[1];
	child->is_lost = false;
	if (failure == ENOENT)
		return fail(load->error, SCANOUT_ERROR_SYSTEM,
			    "%s pictures need %.300s; install the package scanout-converters",
			    load->format_name, path);
	if (failure == ENOMEM)
		return fail_memory(load->error);
	return !failure || fail(load->error, SCANOUT_ERROR_SYSTEM, "cannot start %.300s: %s", path,
				strerror(failure));
}

void child_allow(struct child *child, int seconds)
{
	child->seconds = seconds;
	child->deadline = clock_now() + seconds * SECOND;
}

void child_end(struct child *child)
{
	if (!child->pid)
		return;
	close(child->socket);
	close(child->lifeline);
	child_allow(child, DYING_SECONDS);
	/* The host program may have reaped the child already, and its pid may be reused. */
	while (!waitpid(child->pid, NULL, WNOHANG) && clock_now() < child->deadline) {
		kill(child->pid, SIGKILL);
		poll(NULL, 0, 1);
	}
	child->pid = 0;
}

void child_send(const struct child *child, const void *data, size_t size)
{
	send(child->socket, data, size, MSG_NOSIGNAL);
}

/* Returns a short count if the converter has exited, and -1 at the deadline. */
static ssize_t receive(const struct child *child, char *bytes, size_t size)
{
	size_t done = 0;

	while (done < size) {
		int64_t left = child->deadline - clock_now();
		ssize_t got = recv(child->socket, bytes + done, size - done, MSG_DONTWAIT);

		if (left <= 0)
			return -1;
		if (got > 0)
			done += (size_t)got;
		else if (got && (errno == EAGAIN || errno == EINTR))
			poll(&(struct pollfd){ child->socket, POLLIN, 0 }, 1,
			     (int)(left / MILLISECOND) + 1);
		else
			break;
	}
	return (ssize_t)done;
}

bool child_receive(struct child *child, void *data, size_t size)
{
	struct load *load = child->load;
	ssize_t got = receive(child, data, size);

	if (got < 0)
		return fail(
			load->error, SCANOUT_ERROR_SYSTEM,
			"the %s converter did not finish in %d seconds; try again, or save it as PNG or JPEG",
			load->format_name, child->seconds);
	child->is_lost = (size_t)got < size;
	return !child->is_lost ||
	       fail(load->error, SCANOUT_ERROR_SYSTEM,
		    "the %s converter was killed or could not start, perhaps for want of memory; try again",
		    load->format_name);
}

static bool fail_as_reported(struct load *load, int32_t code, const char *cause)
{
	switch (code) {
	case SCANOUT_ERROR_UNSUPPORTED:
		return fail_variant(load, cause);
	case SCANOUT_ERROR_NOT_PICTURE:
		return fail(load->error, SCANOUT_ERROR_NOT_PICTURE, "%s", cause);
	case SCANOUT_ERROR_LIMIT:
		if (*cause)
			return fail(load->error, SCANOUT_ERROR_LIMIT,
				    "this %s is over the limit of %s", load->format_name, cause);
		return fail(load->error, SCANOUT_ERROR_LIMIT,
			    "this %s needs more than the memory limit of %" PRIu64
			    " MiB; scale it down",
			    load->format_name, load_memory_limit(load) >> 20);
	case SCANOUT_ERROR_MEMORY:
		return fail_memory(load->error);
	case SCANOUT_ERROR_SYSTEM:
		return fail(load->error, SCANOUT_ERROR_SYSTEM, "the %s converter %s",
			    load->format_name, cause);
	default:
		return *cause ? fail_damaged(load, cause) : fail_cut_off(load);
	}
}

bool child_receive_status(struct child *child)
{
	char text[WIRE_TEXT_SIZE + 1] = "";
	int32_t code;

	while (child_receive(child, &code, sizeof(code))) {
		if (!code)
			return true;
		if (!child_receive(child, text, WIRE_TEXT_SIZE))
			break;
		text[strcspn(text, "\n")] = '\0';
		if (code != WIRE_WARNING)
			return fail_as_reported(child->load, code, text);
		if (!child->has_warned)
			load_warn(child->load, text);
		child->has_warned = true;
	}
	return false;
}
