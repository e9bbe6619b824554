/* SPDX-License-Identifier: MIT */
/* All of a pipe, which can be read only once but may be needed again and again. */
#ifndef CLI_COMMON_STREAM_H
#define CLI_COMMON_STREAM_H

#include <scanout/base.h>

struct stream {
	char *bytes; /* with a NUL after them; the owner frees it */
	size_t size;
};

/* Whether the path is "-" or a named pipe. */
bool is_pipe(const char *path);
/* What to call the path in a message. */
const char *stream_name(const char *path);

/* This can end the reading early. */
struct enough {
	bool (*is_reached)(void *context, const struct stream *stream);
	void *context;
};

/* The result is a descriptor, or -1. A terminal is refused. */
int stream_open(const char *path, struct scanout_error *error);

/* It reads any file, and on failure leaves the stream as it was. */
bool stream_read(struct stream *stream, const char *path, struct scanout_error *error);
bool stream_read_until(struct stream *stream, const char *path, const struct enough *enough,
		       struct scanout_error *error);

/* Its text, after any byte-order mark. NULL if it is not text. */
char *stream_text(const struct stream *stream, const char *path, struct scanout_error *error);

#endif
