/* SPDX-License-Identifier: MIT */
/* Splits incoming text into documents, and finds the next good one after a bad one. */
#ifndef CLI_COMMON_DOCUMENT_READER_H
#define CLI_COMMON_DOCUMENT_READER_H

#include "base/clock.h"
#include "cli/common/document.h"

struct document_reader;

/* Errors start with `name` and a line number. `name` must outlive the reader. */
struct document_reader *document_reader_create(const char *name, struct scanout_error *error);
void document_reader_destroy(struct document_reader *reader);

/*
 * Does one read(). A failure ends the text, and document_reader_take() returns it. After the end,
 * another text may follow.
 */
void document_reader_read(struct document_reader *reader, int fd);
bool document_reader_has_ended(const struct document_reader *reader);

enum document_status {
	DOCUMENT_AWAITED, /* needs more text, or the text has ended */
	DOCUMENT_GOOD,
	DOCUMENT_BAD,
};

/* Takes the next document. Call it until it returns DOCUMENT_AWAITED. */
enum document_status document_reader_take(struct document_reader *reader, struct document *document,
					  struct scanout_error *error);

/*
 * Merges all the documents in a file, or in a pipe up to its end or the deadline. Fails at the
 * first bad one, and with SCANOUT_ERROR_BUSY if there is none. "-" is standard input.
 */
bool document_load(struct document *document, const char *path, int64_t deadline,
		   struct scanout_error *error);

/* Like document_load(), for text in memory. */
bool document_parse(struct document *document, const char *name, const char *text,
		    struct scanout_error *error);

#endif
