/* SPDX-License-Identifier: MIT */
/* Cuts text into documents as it comes, and finds the next good one after a bad one. */
#ifndef CLI_COMMON_DOCUMENT_READER_H
#define CLI_COMMON_DOCUMENT_READER_H

#include "base/clock.h"
#include "cli/common/document.h"

struct document_reader;

/* Errors start with `name`, which it keeps, and a line. */
struct document_reader *document_reader_create(const char *name, struct scanout_error *error);
void document_reader_destroy(struct document_reader *reader);

/* Reads once. A failure, which is also the end of the text, comes out of the next call below. After
 * the end, another text may follow. */
void document_reader_read(struct document_reader *reader, int fd);
bool document_reader_has_ended(const struct document_reader *reader);

enum document_news {
	DOCUMENT_AWAITED, /* for more text, if there is to be any */
	DOCUMENT_GOOD,
	DOCUMENT_BAD,
};

/* Call it until it waits. */
enum document_news document_reader_take(struct document_reader *reader, struct document *document,
					struct scanout_error *error);

/*
 * All the documents in a file, or in a pipe up to its end or the deadline, as one. It fails at the
 * first that is bad, and with SCANOUT_ERROR_BUSY if there is none. "-" is standard input.
 */
bool document_load(struct document *document, const char *path, int64_t deadline,
		   struct scanout_error *error);

/* The same for text in memory. */
bool document_parse(struct document *document, const char *name, const char *text,
		    struct scanout_error *error);

#endif
