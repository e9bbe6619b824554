/* SPDX-License-Identifier: MIT */
/* A whole file or pipe in memory: a pipe can be read only once, but may be needed again. */
#ifndef CLI_COMMON_CONTENTS_H
#define CLI_COMMON_CONTENTS_H

#include <scanout/base.h>

struct contents {
	char *bytes; /* NUL-terminated; the owner frees it */
	size_t size;
};

/* Whether the path is "-" or a named pipe. */
bool is_pipe(const char *path);
/* What to call the path in a message. */
const char *input_name(const char *path);

/* A condition that ends the read early. */
struct stop_condition {
	bool (*is_reached)(void *context, const struct contents *contents);
	void *context;
};

/* Returns a descriptor, or -1. Refuses a terminal. */
int open_input(const char *path, struct scanout_error *error);

/* Like open_input(), but does not block on a FIFO, and can keep it open between writers. */
int open_stream(const char *path, bool outlasts_writers, struct scanout_error *error);

/* Reads any kind of file. A failure leaves `contents` unchanged. */
bool contents_read(struct contents *contents, const char *path, struct scanout_error *error);
bool contents_read_until(struct contents *contents, const char *path,
			 const struct stop_condition *stop, struct scanout_error *error);

/* Returns the text after any byte-order mark, or NULL if it contains a NUL. */
char *contents_text(const struct contents *contents, const char *path, struct scanout_error *error);

#endif
