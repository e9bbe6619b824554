/* SPDX-License-Identifier: MIT */
/* The source of --data: a JSON file that is followed, or a pipe of documents. */
#ifndef CLI_SOURCES_DATA_H
#define CLI_SOURCES_DATA_H

#include "cli/common/document_reader.h"
#include "cli/run/runner.h"

/* With more waiting than this, one is dropped that no longer counts, or else two become one. */
#define MAX_WAITING_DOCUMENTS 8

struct sent_document {
	struct waiter waiter;
	struct data *data;
	uint64_t line;
};

struct data {
	struct source source;
	const char *path;

	struct document waiting[MAX_WAITING_DOCUMENTS]; /* oldest first */
	size_t waiting_count;
	struct sent_document sent[MAX_WAITING_DOCUMENTS];
	struct waiter frame; /* that shows those */
	uint64_t received_count, frame_count;

	/* A pipe has these. */
	struct document_reader *reader;
	struct callback input;
	int fd;

	/* A file has these. */
	struct watch *watch;
	struct stamp stamp; /* of the version that was last read */
	struct file_reading *reading;
	bool is_outdated;	      /* It changed while it was being read. */
	struct scanout_error absence; /* It is missing or empty, which is told if it lasts. */
	int64_t absence_due;
};

/*
 * Does nothing without --data. Add it first, so that the scene starts with the first document. A
 * failure has been reported.
 */
bool data_add(struct runner *runner, struct data *data);

#endif
