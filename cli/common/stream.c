// SPDX-License-Identifier: MIT
#include "cli/common/stream.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/common/report.h"

#define MAX_STREAM_MIB 256
#define STEP	       (1 << 20)

bool is_pipe(const char *path)
{
	struct stat status;

	return !strcmp(path, "-") || (!stat(path, &status) && S_ISFIFO(status.st_mode));
}

const char *stream_name(const char *path)
{
	return strcmp(path, "-") ? path : "standard input";
}

static bool read_all(struct stream *stream, int fd, const char *name, const struct enough *enough,
		     struct scanout_error *error)
{
	size_t capacity = 0;
	ssize_t got;

	do {
		if (stream->size > MAX_STREAM_MIB << 20)
			return refuse(error, "%s: over the limit of %d MiB for a pipe or a list",
				      name, MAX_STREAM_MIB);
		if (stream->size == capacity) {
			char *larger = realloc(stream->bytes, (capacity += STEP) + 1);

			if (!larger)
				return refuse(error, "%s: out of memory", name);
			stream->bytes = larger;
		}
		got = read(fd, stream->bytes + stream->size, capacity - stream->size);
		if (got < 0)
			return refuse(error, "%s: cannot read it: %s", name, strerror(errno));
		stream->size += (size_t)got;
	} while (got && !(enough && enough->is_reached(enough->context, stream)));
	stream->bytes[stream->size] = '\0';
	return true;
}

int stream_open(const char *path, struct scanout_error *error)
{
	int fd = strcmp(path, "-") ? open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY)
				   : fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0);

	if (fd < 0)
		refuse(error, "%s: cannot open it: %s", stream_name(path), strerror(errno));
	if (fd < 0 || !isatty(fd))
		return fd;
	refuse(error, "%s is a terminal; use a pipe, or name a file", stream_name(path));
	close(fd);
	return -1;
}

bool stream_read_until(struct stream *stream, const char *path, const struct enough *enough,
		       struct scanout_error *error)
{
	int fd = stream_open(path, error);
	struct stream fresh = { 0 };
	bool done;

	if (fd < 0)
		return false;
	done = read_all(&fresh, fd, stream_name(path), enough, error);
	close(fd);
	free(done ? stream->bytes : fresh.bytes);
	if (done)
		*stream = fresh;
	return done;
}

bool stream_read(struct stream *stream, const char *path, struct scanout_error *error)
{
	return stream_read_until(stream, path, NULL, error);
}

char *stream_text(const struct stream *stream, const char *path, struct scanout_error *error)
{
	if (strlen(stream->bytes) == stream->size)
		return stream->bytes + (strncmp(stream->bytes, "\xef\xbb\xbf", 3) ? 0 : 3);
	refuse(error, "%s: not UTF-8 text (a picture, or UTF-16?); save it as UTF-8",
	       stream_name(path));
	return NULL;
}
