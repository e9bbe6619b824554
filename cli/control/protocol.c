// SPDX-License-Identifier: MIT
#include "cli/control/protocol.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <unistd.h>

#include "cli/common/report.h"

#define DEFAULT_SOCKET "/run/scanout/control"

static const char plain[] = "\n\r \\", escaped[] = "nrs\\";

bool refuse_too_long(struct scanout_error *error)
{
	return refuse(error, "the request is over the limit of %d KiB; shorten it",
		      MAX_REQUEST / 1024);
}

bool protocol_address(struct sockaddr_un *address, struct scanout_error *error)
{
	const char *path = getenv("SCANOUT_SOCKET");

	if (!path || !*path)
		path = DEFAULT_SOCKET;
	*address = (struct sockaddr_un){ .sun_family = AF_UNIX };
	if (strlen(path) >= sizeof(address->sun_path))
		return refuse(error,
			      "SCANOUT_SOCKET is over the limit of %zu bytes; use a shorter path",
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

	if (!fgets(line, sizeof(line), file))
		return false;
	line[strcspn(line, "\n")] = '\0';
	if (strncmp(line, "ok ", 3) != 0)
		return refuse(error, "%s", line + strcspn(line, " ") + !!strchr(line, ' '));
	reply->size = strtoul(line + 3, NULL, 10);
	reply->bytes = reply->size < SIZE_MAX ? allocate(reply->size + 1, error) : NULL;
	return reply->bytes && fread(reply->bytes, 1, reply->size, file) == reply->size;
}

bool protocol_call(const char *const *words, int seconds, struct contents *reply,
		   struct scanout_error *error)
{
	struct timeval patience = { .tv_sec = seconds };
	struct sockaddr_un address;
	FILE *file;
	bool done;
	int fd;

	if (!protocol_address(&address, error))
		return false;
	fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
	setsockopt(fd, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof(patience));
	setsockopt(fd, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof(patience));
	if (fd < 0 || connect(fd, (struct sockaddr *)&address, sizeof(address)) ||
	    !(file = fdopen(fd, "r+"))) {
		if (errno == ENOENT || errno == ECONNREFUSED) {
			refuse(error,
			       "%s: no splash is running; start one, or show or draw with --listen",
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
