// SPDX-License-Identifier: MIT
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

#include "base/trigger.h"
#include "loaders/converters/wire.h"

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

/* The result is an errno value. */
static int spawn(struct child *child, char *path, int input, int output)
{
	posix_spawn_file_actions_t files;
	char limit[24];
	int failure;

	snprintf(limit, sizeof(limit), "%" PRIu64, load_memory_limit(child->load));
	if (posix_spawn_file_actions_init(&files))
		return ENOMEM;
	if (posix_spawn_file_actions_adddup2(&files, input, STDIN_FILENO) ||
	    posix_spawn_file_actions_adddup2(&files, output, STDOUT_FILENO) ||
	    posix_spawn_file_actions_addopen(&files, STDERR_FILENO, "/dev/null", O_WRONLY, 0))
		failure = ENOMEM;
	else
		failure = posix_spawn(&child->pid, path, &files, NULL,
				      (char *[]){ path, limit, NULL }, environ);
	posix_spawn_file_actions_destroy(&files);
	return failure;
}

bool child_start(struct child *child, const char *converter)
{
	const char *folder = secure_getenv("SCANOUT_CONVERTERS");
	struct load *load = child->load;
	int input = open_input(load->file), ends[2], failure;
	char path[PATH_MAX];

	snprintf(path, sizeof(path), "%s/%s-" WIRE_VERSION,
		 folder && *folder ? folder : converter_folder, converter);
	if (input < 0 || socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends)) {
		failure = errno;
	} else {
		failure = spawn(child, path, input, ends[1]);
		child->socket = ends[0];
		close(ends[1]);
		if (failure)
			close(ends[0]);
	}
	if (input >= 0)
		close(input);
	child->started = clock_now();
	if (failure == ENOENT)
		return fail(load->error, SCANOUT_ERROR_UNSUPPORTED,
			    "%s pictures need %.300s; install the package scanout-converters",
			    load->format_name, path);
	return !failure || fail_errno(load->error, failure, "cannot start %.300s", path);
}

void child_end(struct child *child)
{
	/* The program may have reaped it already, and its number may then be another's. */
	if (!waitpid(child->pid, NULL, WNOHANG)) {
		kill(child->pid, SIGKILL);
		while (waitpid(child->pid, NULL, 0) < 0 && errno == EINTR)
			continue;
	}
	close(child->socket);
}

void child_send(const struct child *child, const void *data, size_t size)
{
	send(child->socket, data, size, MSG_NOSIGNAL);
}

/* The result is short if it has ended, and -1 if its time is up. */
static ssize_t receive(const struct child *child, char *bytes, size_t size)
{
	size_t done = 0;

	while (done < size) {
		int64_t left = child->started + child->seconds * SECOND - clock_now();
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
			load->error, SCANOUT_ERROR_LIMIT,
			"this %s is over the limit of %d seconds for its converter; save it as PNG or JPEG",
			load->format_name, child->seconds);
	return (size_t)got == size ||
	       fail(load->error, SCANOUT_ERROR_CORRUPT,
		    "the converter crashed or ran out of memory on this %s; save it as PNG or JPEG",
		    load->format_name);
}

static bool fail_as_told(struct load *load, int32_t code, const char *cause)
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
		return fail_damaged(load, cause);
	}
}

bool child_is_well(struct child *child)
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
			return fail_as_told(child->load, code, text);
		if (!child->has_warned)
			load_warn(child->load, text);
		child->has_warned = true;
	}
	return false;
}
