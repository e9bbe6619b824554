/* SPDX-License-Identifier: MIT */
/* All of a pipe, which can be read only once but may be needed again and again. */
#ifndef CLI_COMMON_CONTENTS_H
#define CLI_COMMON_CONTENTS_H

#include <scanout/base.h>

struct contents {
	char *bytes; /* with a NUL after them; the owner frees it */
	size_t size;
};

/* Whether the path is "-" or a named pipe. */
bool is_pipe(const char *path);
/* What to call the path in a message. */
const char *input_name(const char *path);

/* This can end the reading early. */
struct enough {
	bool (*is_reached)(void *context, const struct contents *contents);
	void *context;
};

/* The result is a descriptor, or -1. A terminal is refused. */
int open_input(const char *path, struct scanout_error *error);

/* The same, but a named pipe is opened at once, and may be kept open while its writers come and go.
 */
int open_stream(const char *path, bool outlasts_writers, struct scanout_error *error);

/* It reads any file, and on failure leaves the contents as they were. */
bool contents_read(struct contents *contents, const char *path, struct scanout_error *error);
bool contents_read_until(struct contents *contents, const char *path, const struct enough *enough,
			 struct scanout_error *error);

/* Its text, after any byte-order mark. NULL if it is not text. */
char *contents_text(const struct contents *contents, const char *path, struct scanout_error *error);

#endif
