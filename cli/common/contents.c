// SPDX-License-Identifier: MIT
/* Opens the command's inputs, and reads a file or a pipe whole. */
#include "cli/common/contents.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/util.h"
#include "cli/common/report.h"

#define MAX_CONTENTS_MIB 256
#define STEP		 (1 << 20)

bool is_pipe(const char *path)
{
	struct stat status;

	return !strcmp(path, "-") || (!stat(path, &status) && S_ISFIFO(status.st_mode));
}

const char *input_name(const char *path)
{
	return strcmp(path, "-") ? path : "standard input";
}

static bool read_all(struct contents *contents, int fd, const char *name,
		     const struct stop_condition *stop, struct scanout_error *error)
{
	size_t capacity = 0;
	ssize_t got;

	do {
		if (contents->size > MAX_CONTENTS_MIB << 20)
			return refuse(error, "%s: over the limit of %d MiB for a pipe or a list",
				      name, MAX_CONTENTS_MIB);
		if (contents->size == capacity) {
			char *larger;

			/* Double it, since not every realloc() grows a block without copying. */
			capacity = MIN(2 * capacity, (size_t)MAX_CONTENTS_MIB << 20) + STEP;
			larger = realloc(contents->bytes, capacity + 1);
			if (!larger)
				return fail_errno(error, ENOMEM, "%s: cannot read it", name);
			contents->bytes = larger;
		}
		got = read(fd, contents->bytes + contents->size, capacity - contents->size);
		if (got < 0)
			return fail_errno(error, errno, "%s: cannot read it", name);
		contents->size += (size_t)got;
	} while (got && !(stop && stop->is_reached(stop->context, contents)));
	contents->bytes[contents->size] = '\0';
	return true;
}

int open_input(const char *path, struct scanout_error *error)
{
	int fd = strcmp(path, "-") ? open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY)
				   : fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0);

	if (fd < 0)
		error_set_errno(error, errno, "%s: cannot open it", input_name(path));
	if (fd < 0 || !isatty(fd))
		return fd;
	refuse(error, "%s is a terminal; use a pipe, or name a file", input_name(path));
	close(fd);
	return -1;
}

/* With O_RDWR the FIFO always has a writer, so it never reports end of file. */
int open_stream(const char *path, bool outlasts_writers, struct scanout_error *error)
{
	int fd = strcmp(path, "-") != 0 && is_pipe(path)
			 ? open(path,
				(outlasts_writers ? O_RDWR : O_RDONLY) | O_NONBLOCK | O_CLOEXEC)
			 : -1;

	return fd < 0 ? open_input(path, error) : fd;
}

bool contents_read_until(struct contents *contents, const char *path,
			 const struct stop_condition *stop, struct scanout_error *error)
{
	int fd = open_input(path, error);
	struct contents fresh = { 0 };
	bool done;

	if (fd < 0)
		return false;
	done = read_all(&fresh, fd, input_name(path), stop, error);
	close(fd);
	free(done ? contents->bytes : fresh.bytes);
	if (done)
		*contents = fresh;
	return done;
}

bool contents_read(struct contents *contents, const char *path, struct scanout_error *error)
{
	return contents_read_until(contents, path, NULL, error);
}

char *contents_text(const struct contents *contents, const char *path, struct scanout_error *error)
{
	if (strlen(contents->bytes) == contents->size)
		return contents->bytes + (strncmp(contents->bytes, "\xef\xbb\xbf", 3) ? 0 : 3);
	refuse(error, "%s: not UTF-8 text (a picture, or UTF-16?); save it as UTF-8",
	       input_name(path));
	return NULL;
}
