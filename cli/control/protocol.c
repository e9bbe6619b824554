// SPDX-License-Identifier: MIT
/* Finds the control socket, escapes and splits requests, and makes a client's call. */
#include "cli/control/protocol.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <unistd.h>

#include "base/number.h"
#include "cli/common/document.h"
#include "cli/common/report.h"

#define ROOT_SOCKET "/run/scanout/control"

static const char plain[] = "\n\r \\", escaped[] = "nrs\\";

size_t protocol_limit(const char *start)
{
	return strncasecmp(start, "data ", strlen("data "))
		       ? MAX_REQUEST
		       : (MAX_DOCUMENT_MIB << 20) + strlen("data ");
}

size_t protocol_plain_length(const char *line)
{
	size_t length = 0;

	for (; *line; length++)
		line += 1 + (*line == '\\' && line[1] && strchr(escaped, line[1]));
	return length;
}

bool refuse_too_long(struct scanout_error *error)
{
	return refuse(error,
		      "the request is over the limit of %d KiB, or %d MiB for data; shorten it",
		      MAX_REQUEST / 1024, MAX_DOCUMENT_MIB);
}

/* su may leave XDG_RUNTIME_DIR pointing at the previous user's folder. */
static bool is_own_runtime_folder(const char *path)
{
	struct stat node;

	return path && *path == '/' && !stat(path, &node) && node.st_uid == geteuid();
}

/* Anybody can take a name in /tmp first, so neither end trusts a folder that is not private. */
static bool find_user_socket(char path[PATH_MAX], struct scanout_error *error)
{
	const char *runtime = getenv("XDG_RUNTIME_DIR"), *shared = getenv("TMPDIR");
	struct stat node;

	if (is_own_runtime_folder(runtime))
		snprintf(path, PATH_MAX, "%.200s/scanout", runtime);
	else
		snprintf(path, PATH_MAX, "%.200s/scanout-%u",
			 shared && *shared == '/' ? shared : "/tmp", geteuid());
	if ((mkdir(path, 0700) && errno != EEXIST) || lstat(path, &node))
		return refuse(error, "%s: %s; set SCANOUT_SOCKET to a path of your own", path,
			      strerror(errno));
	if (!S_ISDIR(node.st_mode) || node.st_uid != geteuid() ||
	    node.st_mode & (S_IWGRP | S_IWOTH))
		return refuse(error,
			      "%s is not a folder that only you can write to; "
			      "remove it, or set SCANOUT_SOCKET",
			      path);
	memcpy(strchr(path, '\0'), "/control", sizeof("/control"));
	return true;
}

bool protocol_address(struct sockaddr_un *address, struct scanout_error *error)
{
	const char *path = getenv("SCANOUT_SOCKET");
	char usual[PATH_MAX] = ROOT_SOCKET;

	if (!path || !*path) {
		if (geteuid() && !find_user_socket(usual, error))
			return false;
		path = usual;
	}
	*address = (struct sockaddr_un){ .sun_family = AF_UNIX };
	if (strlen(path) >= sizeof(address->sun_path))
		return refuse(error,
			      "the socket's path is over the limit of %zu bytes; "
			      "set SCANOUT_SOCKET to a shorter one",
			      sizeof(address->sun_path) - 1);
	memcpy(address->sun_path, path, strlen(path));
	return true;
}

void protocol_write_request(FILE *file, const char *const *words)
{
	for (; *words; words++) {
		for (const char *at = *words; *at; at++) {
			const char *special = strchr(plain, *at);

			if (special)
				fprintf(file, "\\%c", escaped[special - plain]);
			else
				putc(*at, file);
		}
		putc(words[1] ? ' ' : '\n', file);
	}
}

char *protocol_take_word(char **line, bool is_last)
{
	char *word = strsep(line, is_last ? "" : " "), *out = word;

	if (!word)
		return NULL;
	for (const char *in = word; *in; in++) {
		const char *special = *in == '\\' && in[1] ? strchr(escaped, in[1]) : NULL;

		*out++ = *(special ? &plain[special - escaped] : in);
		in += special != NULL;
	}
	*out = '\0';
	return word;
}

static bool read_reply(FILE *file, struct contents *reply, struct scanout_error *error)
{
	char line[sizeof(error->message) + 16];
	double size;

	if (!fgets(line, sizeof(line), file))
		return false;
	line[strcspn(line, "\n")] = '\0';
	if (strncmp(line, "ok ", 3) != 0)
		return refuse(error, "%s", line + strcspn(line, " ") + !!strchr(line, ' '));
	if (!number_parse(line + 3, &size) || size < 0 || size > INT_MAX)
		return false;
	reply->size = (size_t)size;
	reply->bytes = allocate(reply->size + 1, error);
	return reply->bytes && fread(reply->bytes, 1, reply->size, file) == reply->size;
}

bool protocol_call(const char *const *words, int seconds, struct contents *reply,
		   struct scanout_error *error)
{
	struct timeval timeout = { .tv_sec = seconds };
	struct sockaddr_un address;
	FILE *file;
	bool done;
	int fd;

	if (!protocol_address(&address, error))
		return false;
	fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
	setsockopt(fd, SOL_SOCKET, SO_SNDTIMEO, &timeout, sizeof(timeout));
	setsockopt(fd, SOL_SOCKET, SO_RCVTIMEO, &timeout, sizeof(timeout));
	if (fd < 0 || connect(fd, (struct sockaddr *)&address, sizeof(address)) ||
	    !(file = fdopen(fd, "r+"))) {
		if (errno == ENOENT || errno == ECONNREFUSED) {
			refuse(error,
			       "%s: nothing is listening; give scanout --listen, or start the splash",
			       address.sun_path);
			error->code = SCANOUT_ERROR_NO_DISPLAY;
		} else {
			refuse(error, "%s: %s%s", address.sun_path, strerror(errno),
			       errno == EACCES ? "; run as the user who started it" : "");
		}
		if (fd >= 0)
			close(fd);
		return false;
	}
	error->code = SCANOUT_OK;
	protocol_write_request(file, words);
	errno = 0;
	done = !fflush(file) && read_reply(file, reply, error);
	if (!done && !error->code && errno == EAGAIN)
		refuse(error,
		       "%s: no answer within %d seconds; the scanout that listens there has hung",
		       address.sun_path, seconds);
	else if (!done && !error->code)
		refuse(error,
		       "%s: the scanout there has gone, or dropped the request, before it answered",
		       address.sun_path);
	fclose(file);
	return done;
}
