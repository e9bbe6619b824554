/* SPDX-License-Identifier: MIT */
/* The source of --data: a JSON file that is followed, or a pipe of documents. */
#ifndef CLI_SOURCES_DATA_H
#define CLI_SOURCES_DATA_H

#include "cli/common/document_reader.h"
#include "cli/run/runner.h"

/* When the queue is full, a superseded document is dropped, or else two are merged. */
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
	struct waiter frame; /* waits for the frame that shows `sent` */
	uint64_t received_count, frame_count;

	/* For a pipe. */
	struct document_reader *reader;
	struct callback input;
	int fd;

	/* For a file. */
	struct watch *watch;
	struct stamp stamp; /* of the version that was last read */
	struct file_reading *reading;
	bool is_outdated; /* the file changed during `reading` */
	/* The file is missing or empty. Reported if that lasts until `absence_due`. */
	struct scanout_error absence;
	int64_t absence_due;
};

/*
 * Does nothing without --data. Add this source first, so that the scene starts with the first
 * document. Reports its own failure.
 */
bool data_add(struct runner *runner, struct data *data);

#endif
